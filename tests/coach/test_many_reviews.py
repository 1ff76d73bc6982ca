"""`review --games`, and the library's form of it."""

import json
import subprocess
from random import Random

import pytest

import keypeg
from tests.boards import BOARDS, played_rows
from tests.coach.games import random_game, under_every_feedback
from tests.scripting import attempt
from tests.support import KEYPEG

KNUTH = {"secret": "3632", "guesses": ["1122", "1344", "3526", "1462", "3632"]}
GAMES = ("review", "--preset", "original", "--games")


def chat(**message):
    return json.dumps({"secret": "1234", "messages": [{"role": "assistant", **message}]})


def reviewed(game, rules="original"):
    (only,) = keypeg.review_games([game], rules)
    return only


@pytest.mark.parametrize("rules", BOARDS.values(), ids=BOARDS)
def test_both_forms_give_the_review_of_one_game(rules):
    rng = Random(1)
    for secret in rng.sample(list(rules.secret_space), 2):
        rows = played_rows(rng, rules, 3, secret)
        expected = keypeg.review(rows, rules).grades_to_json()
        by_secret = {"secret": secret, "guesses": [row.guess for row in rows]}
        for game in (by_secret, {"rows": rows}, {"rows": expected["rows"], "secret": secret}):
            assert reviewed(json.dumps(game), rules).to_json() == expected


@under_every_feedback(10, quick=1)
def test_a_line_holds_a_game_under_every_feedback_rule(feedback, seed):
    rules, rng = keypeg.Rules(3, "123", feedback=feedback), Random(seed)
    secret, rows = random_game(rng, rules, 3)
    rows += [(secret[::-1], rules.score(secret, secret[::-1])), (secret, rules.feedback_rule.win)]
    expected = keypeg.review(rows, rules).grades_to_json()
    written = [f"{guess}={rules.feedback_rule.write(score)}" for guess, score in rows]
    by_secret = {"secret": secret, "guesses": [guess for guess, _ in rows]}
    for game in (by_secret, {"rows": written}, {"rows": expected["rows"]}):
        assert reviewed(json.dumps(game), rules).to_json() == expected


def test_illegal_and_repeated_guesses_keep_their_places():
    guesses = ["1122", "no idea", "1122", None, "1344", "13447", "3526", "1462", "3632"]
    graded = reviewed({"secret": "3632", "guesses": guesses}).review
    wasted = [number for number, row in enumerate(graded.rows) if row.label == "wasted"]
    assert wasted == [1, 2, 3, 5]
    assert tuple(r for r in graded.rows if r.label != "wasted") == reviewed(KNUTH).review.rows
    assert graded.par + graded.cost - sum(row.luck for row in graded.rows) == pytest.approx(9)
    assert "5 pegs" in reviewed({"rows": ["1122=10", "13444=01"]}).review.rows[1].illegal
    assert "repeats" in reviewed({"rows": [["1122", None]]}, "bulls").review.rows[0].illegal


def test_in_hard_play_a_guess_that_breaks_a_row_is_illegal_and_binds_no_later_one():
    game = {"secret": "234", "guesses": ["111", "123", "222", "234"]}
    rows = reviewed(game, BOARDS["hard"]).review.rows
    assert [bool(row.illegal) for row in rows] == [False, True, False, False]
    assert rows[1].possible_after == rows[1].possible_before == 27


def test_a_code_may_be_a_number_or_a_list():
    game = {"secret": 3632, "guesses": [1122, [1, 3, 4, 4], "3 5 2 6", list("1462"), "3632"]}
    assert reviewed(game).review == reviewed(KNUTH).review


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ('{"secret": "12', "not valid JSON"),
        ("[1, 2]", "is not a game"),
        ('{"secret": "1234"}', "has the key 'secret'."),
        ('{"guesses": []}', "has the key 'guesses'."),
        ('{"answer": "1234", "turns": [], "id": 1}', "has the keys 'answer', 'turns' and 'id'."),
        ('{"secret": "1234", "messages": [{"from": "gpt", "value": ""}]}', "'from' and 'value'"),
        ('{"secret": "1234", "messages": [{"role": "model", "content": ""}]}', "only 'model'"),
        ('{"secret": "1234", "messages": ["1234"]}', "Message 1: it is not an object"),
        (chat(content=None, tool_calls=[{}]), "'role', 'content' and 'tool_calls'"),
        (chat(content=[{"toolUse": {}}]), "its content has the key 'toolUse'"),
        ('{"rows": [], "rules": "chess"}', "not 'chess'"),
        ('{"rows": [], "rules": {"colours": 6}}', "not 'colours'"),
        ('{"rows": [], "rules": {"pegs": "4"}}', "must be an integer"),
        ('{"secret": "1237", "guesses": []}', "'7' is not a symbol"),
        ('{"secret": "1234", "guesses": "1234"}', "must be a list"),
        ('{"rows": ["1111=00", "1112=30"]}', "No code fits"),
        ('{"rows": ["1122=31"]}', "No code"),
        ('{"rows": [7]}', "is not a row"),
        ('{"rows": ["1122=10"], "secret": "1234"}', "a score of 11, not 10"),
        pytest.param("[" * 100_000, "too many levels", id="deep"),
        pytest.param(json.dumps({"secret": "1234", "guesses": [""] * 1001}), "too many", id="long"),
    ],
)
def test_a_broken_line_gives_an_error_and_the_run_goes_on(line, said):
    broken, good = keypeg.review_games(["", line, KNUTH], "original")
    error = broken.to_json()["error"]
    assert (error["line"], good.line, good.review.won) == (2, 3, True)
    assert said in error["message"]


def test_each_review_is_printed_before_the_next_line_is_read():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*KEYPEG, *GAMES, "-", "--json"], text=True, **pipes) as process:
        for game, key in ((KNUTH, "par"), ({}, "error"), (KNUTH, "par")):
            print(json.dumps({"id": [key], **game}), file=process.stdin, flush=True)
            answer = json.loads(process.stdout.readline())
            assert (answer["id"], key in answer, "secret" in answer) == ([key], True, False)
    assert process.returncode == 0


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_a_file_is_read_however_it_was_saved(tmp_path, encoding, ending):
    line = json.dumps({"id": "café", "time": float("nan"), **KNUTH}, ensure_ascii=False)
    (tmp_path / "games").write_bytes((line + ending * 2 + line).encode(encoding))
    games = list(keypeg.review_games(tmp_path / "games", "original"))
    assert [(game.line, game.review.won) for game in games] == [(1, True), (3, True)]
    assert games[1].extra == {"id": "café", "time": None}


def test_the_summary_counts_each_kind_of_mistake():
    games = [
        KNUTH,
        {"secret": "3632", "guesses": [*KNUTH["guesses"][:4], "5555", "x", "1122"]},
        {"secret": "1123", "guesses": ["1123", "1123"]},
        {"secret": "4565", "guesses": ["1123", "1124"]},
        {},
    ]
    each = list(keypeg.review_games(games, "original"))
    summary = keypeg.summarize_reviews(each)
    assert (summary.games, summary.errors, summary.won, summary.guesses) == (4, 1, 2, 16)
    assert (summary.average, summary.distribution) == (3, (1, 0, 0, 0, 1))
    assert summary.average_cost == pytest.approx(sum(game.review.cost for game in each[:4]) / 4)
    assert sum(mistake.cost for mistake in summary.mistakes) == pytest.approx(summary.cost)
    counts = {mistake.kind: mistake.count for mistake in summary.mistakes}
    assert list(counts.values()) == sorted(counts.values(), reverse=True)
    ones = dict.fromkeys(["illegal", "after-win", "repeated", "missed-win", "ruled-out"], 1)
    assert counts == {"few-colors": 2, "weak": 4, **ones}
    assert json.loads(json.dumps(summary.to_json()))["won"] == 2


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["nowhere.jsonl"], "Cannot read the games file"),
        (["-", "1122=10"], "cannot go with"),
        (["-"], "No line could be graded"),
    ],
)
def test_what_cannot_be_graded_at_all_is_refused(arguments, said):
    done = attempt(*GAMES, *arguments, typed="1122=10\n")
    assert (done.returncode, done.stdout) == (2, "")
    assert said in done.stderr


@pytest.mark.parametrize("indent", [None, 2])
def test_a_json_array_is_read_as_its_games(indent, tmp_path):
    games = [{"id": n, "secret": "1234", "guesses": ["1122"] * n + ["1234"]} for n in range(3)]
    (path := tmp_path / "games.json").write_text(json.dumps(games, indent=indent))
    assert list(keypeg.review_games(path, "original")) == list(
        keypeg.review_games(games, "original")
    )


def test_a_first_line_that_only_starts_like_an_array_stops_no_other(tmp_path):
    (path := tmp_path / "games.jsonl").write_text('[{"rows": []\n{"rows": ["1234=40"]}\n')
    assert [game.review is None for game in keypeg.review_games(path, "original")] == [True, False]


@pytest.mark.parametrize("code", [123, [0, 1, 2, 3], {"guess": "0123", "thought": "Why not?"}])
def test_a_code_as_programs_write_it(code):
    (game,) = keypeg.review_games([{"secret": 123, "guesses": [code]}], "bulls")
    assert game.review.won


def test_only_a_failed_line_has_the_key_error():
    [game] = keypeg.review_games([{"id": 7, "error": "mine", "rows": ["1234=40"]}])
    assert (game.to_json()["id"], "error" in game.to_json()) == (7, False)


@pytest.mark.parametrize(("limit", "won"), [(4, False), (5, True)])
def test_a_win_after_the_guess_limit_is_a_loss(limit, won):
    game = reviewed(KNUTH, keypeg.Rules(4, "123456", guesses=limit))
    summary = keypeg.summarize_reviews([game])
    assert (game.review.won, game.to_json()["won"]) == (won, won)
    assert (summary.won, summary.average, summary.guesses) == ((1, 5, 5) if won else (0, None, 5))
    assert ("The limit is 4, so the game was lost." in game.review.summary[0]) is not won


def test_grading_in_bulk_writes_no_reasons():
    [game] = keypeg.review_games([{"rows": ["1122=00", "1344=02"]}], "original")
    assert game.to_json()["rows"][1]["mistake"] == "ruled-out"
    assert not vars(game.review).keys() & {"lesson", "reasons", "steps"}


def test_each_reply_of_a_chat_is_a_move_until_the_win():
    replies = [
        {"content": "I open with 1122."},
        {
            "content": [
                {"type": "text", "text": "Guess: 1344"},
                {"type": "thinking", "text": "6666"},
            ]
        },
        {"content": "3526, unlike 1344", "tool_calls": None},
        {"content": 1462},
        {"content": "<guess>3632</guess>"},
        {"content": "Thank you! It was 3632."},
    ]
    told = {"role": "user", "content": "Guess: 5555"}
    messages = [it for reply in replies for it in (told, {"role": "assistant", **reply})]
    game = reviewed(json.dumps({"secret": "3632", "messages": messages}))
    assert game.to_json() == reviewed(KNUTH).to_json()
    assert reviewed(KNUTH | {"messages": messages}).extra == {"messages": messages}


@pytest.mark.parametrize(
    "given",
    [
        "bulls",
        keypeg.PRESETS["bulls"],
        keypeg.PRESETS["bulls"].to_json(),
        {"colors": 10, "repeats": False, "guesses": 10, "hard": None},
        {"preset": "bulls"},
    ],
)
def test_a_line_may_have_rules_of_its_own(given):
    game = {"secret": "0123", "guesses": ["0123"]}
    own, usual = keypeg.review_games([game | {"rules": given}, KNUTH], "original")
    assert own.review == reviewed(game, "bulls").review
    assert usual.review == reviewed(KNUTH).review
    mean = (own.review.par + usual.review.par) / 2
    assert keypeg.summarize_reviews([own, usual]).par == pytest.approx(mean)
