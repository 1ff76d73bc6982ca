"""Playing on from a row that is retried."""

import pytest

from keypeg import Game, possible_codes
from keypeg.core.errors import IllegalError
from keypeg.core.roles import Role
from keypeg.core.rules import PRESETS
from keypeg.core.sentences import parts_of
from keypeg.play.sessions.commands import Guess, PlayOn, Resign, Think
from keypeg.play.sessions.review import ReviewSession
from keypeg.ui.reports.advice import reason_paragraphs
from tests.play.sessions.short_game import CARELESS, RULES, play, said
from tests.scripting import call, json_lines


def playing_on(session, row, *guesses):
    session.do(Think())
    retry = session.retry(row)
    for command in (*map(Guess, guesses), PlayOn()):
        retry.do(command)
    return retry


def test_a_retry_plays_on_against_the_same_code_and_is_not_stored(player):
    play(player, "112 134", Resign())
    stored = player.history.strict.games()
    retry = playing_on(ReviewSession.of_stored(player.history.strict), 2, "555", "344")
    assert retry.view.game == Game(RULES, ["112=00", "344=20"])
    assert retry.view.secret is None
    with pytest.raises(IllegalError, match="already played"):
        retry.do(Guess("112"))
    assert said(retry.do(Guess("345"))) == "This time you broke the code, 345, in 3 guesses!"
    assert player.history.strict.games() == stored


def test_playing_on_an_unfinished_game_owes_nothing_to_its_secret(player):
    shown = set()
    for number, secret in enumerate(("345", "554", "433"), 1):
        play(player, "112", secret=secret)
        retry = playing_on(ReviewSession.of_stored(player.history.strict, number), 1)
        assert "I do not know the real code" in said(retry.view)
        shown.add(retry.do(Resign()).secret)
    [stand_in] = shown
    assert RULES.score(stand_in, "112") == (0, 0)


def test_an_evil_game_is_played_on_against_the_code_that_it_showed(player):
    ended = play(player, "112", Resign(), secret=None, role=Role.EVIL)
    retry = playing_on(ReviewSession.of_stored(player.history.strict), 1)
    assert retry.do(Guess(ended.secret)).game.won


def test_a_row_after_the_win_cannot_be_played_on():
    with pytest.raises(IllegalError):
        playing_on(ReviewSession(Game(RULES, ["345=30", "112=00"])), 2)


def test_line_mode_plays_on_and_returns_to_its_question():
    typed = "112; 134; 215; 345; retry row 2; 344; play on; 345; ; y; resign"
    output = call("break --pegs 3 --colors 5 --secret 345", typed)
    assert "Guess  2> 344  20\nGuess  3> 345  30\nThis time" in output
    assert "That is 1 fewer than before." in output
    assert "You resigned" in output


def test_playing_on_plays_the_code_that_is_given_and_else_the_last_one_tried(player):
    play(player, CARELESS, Resign())
    review = ReviewSession.of_stored(player.history.strict)
    review.do(Think())
    for command, played in ((PlayOn("354"), ["354"]), (PlayOn(), ["453"]), (PlayOn(""), [])):
        (retry := review.retry(1)).do(Guess("453"))
        assert [row.guess for row in retry.do(command).game.rows] == played


def test_the_codes_that_were_left_are_all_listed_or_else_sampled():
    rules = PRESETS["original"]
    session = ReviewSession(Game(rules, ["1122=10", "1344=01"]))
    assert session.codes_left(2).codes == list(possible_codes(session.view.game.rows, rules))
    start = session.codes_left(0)
    assert start.sentence.startswith("1,296 codes are possible. Here are 60 of them")
    assert len(set(start.codes)) == 60
    with pytest.raises(IllegalError):
        session.codes_left(3)


def test_a_retry_in_line_mode_shows_codes_and_leads_back_to_the_review(player):
    play(player, "112 134 215 345")
    output = call("", "review; codes 4; 345; play on; review; ")
    assert "After row 4: Only 1 code is possible.\n345" in output
    assert output.count("Skill ") == 2


def test_a_reason_draws_its_codes_and_shows_no_mark():
    view = ReviewSession(Game(PRESETS["original"], ["1122=10", "1134=10", "2256=01"])).do(Think())
    reasons = [*reason_paragraphs(view.review)]
    drawn = [part.pegs for part in parts_of(reasons[0]) if not isinstance(part, str)]
    assert (drawn, "".join(reasons).isascii()) == (["1122", "1123"], True)


def test_the_words_of_a_retry_work_at_the_question_after_a_game():
    typed = "1122; 1234; review; codes 1; play on; retry row 1 1123; play on; 1234; n"
    output = call("break --preset original --secret 1234", typed)
    assert "Type y or n" not in output
    for said_once in ("After row 1: 208", "Try another guess first", "This time you broke"):
        assert output.count(said_once) == 1


def test_a_solution_does_not_repeat_the_verdict():
    puzzle = "puzzle --preset original --seed 1"
    answer = json_lines(call(f"{puzzle} --json"))[0]["answer"]
    output = call(puzzle, f"{answer}; solution; n")
    assert (output.count("Right: "), output.count("How to work it out")) == (1, 1)
