"""Each claim of each reason is read back from its sentence, and checked by brute force."""

import re
from collections import Counter
from random import Random

import pytest

import keypeg
from keypeg.coach.deductions.phrases import Words, spelled_out
from keypeg.coach.mistakes import MISTAKES, Decision, kind_of_mistake
from keypeg.coach.review import review
from keypeg.coach.wording import broken
from keypeg.core.rules import PRESETS, STANDARD, Rules
from keypeg.core.scores import IllegalGuess, Row
from keypeg.core.sentences import say
from keypeg.engine.position import Position
from keypeg.reading.rows import parse_rows
from tests.coach.games import board_under, careless_game, parts, under_every_feedback
from tests.support import fitting_codes

ORIGINAL = PRESETS["original"]


class Claims:
    """The position before a row. Each method checks the sentence that its docstring matches."""

    def __init__(self, rules, earlier, row):
        self.rules, self.earlier, self.row = rules, earlier, row
        self.secrets = list(rules.secret_space)
        self.codes = tuple(fitting_codes(rules, earlier))

    def sizes(self, guess):
        return sorted(Counter(self.rules.score(code, guess) for code in self.codes).values())

    def most_left(self, guess):
        return max(map(len, parts(self.rules, self.codes, guess).values()))

    def new_colors(self, guess):
        played = "".join(row.guess for row in self.earlier)
        return len(set(guess) - set(played) - set("_" * (self.rules.holes == "guess")))

    def after_win(self, number):
        r"GUESS came after row (\d+) had broken the code"
        return self.codes == (self.earlier[int(number) - 1].guess,)

    def repeated(self, number):
        r"GUESS (?:counts as the guess that )?was already played in row (\d+), so it .*"
        scored = self.rules.as_scored
        return scored(self.earlier[int(number) - 1].guess) == scored(self.row.guess)

    def certain(self):
        r"The code was already certain: only BEST fitted the rows so far"
        return self.codes == (self.row.best,)

    def ruled_out(self, names, numbers):
        r"GUESS used (.+?), which (?:rows? (.+?)(?: together)? had ruled out|no code has.*)"
        words = re.sub(r"^the \w+ |\ba (?=hole)", "", names).replace(",", "").split()
        symbols = {peg for peg in self.row.guess if say(Words(self.rules).noun(peg)) in words}
        cited = [self.earlier[int(n) - 1] for n in re.findall(r"\d+", numbers or "")]

        def left_by(rows):
            return set("".join(fitting_codes(self.rules, rows)))

        is_each_needed = all(symbols <= left_by({*cited} - {row}) for row in cited)
        is_each_used = len(symbols) == len(words) - ("and" in words)
        # On a list, a row may be needed only because the list is not drawn on.
        return (
            is_each_used and (is_each_needed or self.rules.codes) and not symbols & left_by(cited)
        )

    def no_news(self):
        r"GUESS told nothing new, because its score was known beforehand"
        return len(self.sizes(self.row.guess)) == 1

    def cannot_win(self):
        r"GUESS could not be the code"
        return self.row.guess not in self.codes

    def no_secret(self):
        r"The rules allow it only as a guess"
        return self.row.guess not in self.secrets

    def unlisted(self):
        r"GUESS fitted every row, but it is not among the list's answers"
        guess = self.row.guess
        fits = all(self.rules.score(guess, row.guess) == row.score for row in self.earlier)
        return fits and guess not in self.secrets

    def unheeded(self, number):
        r"Row (\d+) has \w+ (?:green|yellow|grey) .+, so .+"
        guess, score = self.earlier[int(number) - 1]
        return self.rules.score(self.row.guess, guess) != score

    def breaks(self, number, would, did):
        r"If it were, row (\d+) would have scored (\S+), not (\S+)"
        guess, score = self.earlier[int(number) - 1]
        written = map(
            self.rules.feedback_rule.write, (self.rules.score(self.row.guess, guess), score)
        )
        return would != did and [would, did] == [*written]

    def as_much(self):
        r"BEST would have told just as much, and could have won"
        return self.best_wins() and self.sizes(self.row.best) == self.sizes(self.row.guess)

    def best_wins(self):
        r"BEST was a better guess, and could have won"
        return self.row.best in self.codes

    def best_is_a_probe(self):
        r"BEST could not be the code either, but it was a better test"
        return self.row.best not in self.codes and self.row.cost > 0

    def few_colors(self, count):
        r"GUESS tested (?:only (\w+)|no) (?:new |different )?(?:digit|colour|letter|symbol)s?"
        few = self.new_colors(self.row.guess)
        return (count or "no") == spelled_out(few) and few < self.new_colors(self.row.best)

    def more_colors(self, count):
        r"BEST would have tested (\w+)"
        return count == spelled_out(self.new_colors(self.row.best))

    def near_tie(self):
        r"GUESS was almost as good as BEST"
        return 0 < self.row.cost < 0.01

    def at_worst(self, count, fewer):
        r"At worst, GUESS leaves (\d+) codes to choose from, and BEST leaves only (\d+)"
        played, best = self.most_left(self.row.guess), self.most_left(self.row.best)
        return int(count) == played > best == int(fewer)

    def lucky_win(self, count):
        r"It won with luck, as (\d+) codes were still possible"
        return self.row.score == self.rules.feedback_rule.win and int(count) == len(self.codes) > 1

    def scores(self, count):
        r"GUESS could get only (\d+) different scores"
        return int(count) == len(self.sizes(self.row.guess)) < len(self.sizes(self.row.best))

    def more_scores(self, count):
        r"BEST could get (\d+), so it tells more codes apart"
        return int(count) == len(self.sizes(self.row.best))

    def easier(self):
        r"GUESS looks as good as BEST, but the codes that it leaves are harder to tell apart"
        guess, best = self.row.guess, self.row.best
        looks_as_good = self.most_left(guess) <= self.most_left(best)
        return looks_as_good and self.row.cost > 0 and self.best_wins() <= (guess in self.codes)

    def check(self, sentence):
        for name, claim in vars(Claims).items():
            pattern = (callable(claim) and claim.__doc__) or "(?!)"
            pattern = pattern.replace("code", self.rules.code_noun)
            pattern = pattern.replace("broken", broken(self.rules))
            pattern = pattern.replace("GUESS", self.row.guess).replace("BEST", self.row.best)
            if found := re.fullmatch(pattern, sentence):
                assert claim(self, *found.groups()), (sentence, self.rules, self.earlier)
                return name
        raise AssertionError(f"No claim matches {sentence!r}.")


def check_reasons(rules, rows):
    """Yield the kind of each mistake, and the name of each claim that is made of it."""
    graded = review(rules, rows)
    for played, (row, reason) in enumerate(zip(graded.rows, graded.reasons, strict=True)):
        assert bool(reason) == bool(row.mistake) == (row.label != "best")
        if reason:
            yield row.mistake
            yield from map(Claims(rules, rows[:played], row).check, reason[:-1].split(". "))


@under_every_feedback(40, quick=2)
def test_every_reason_is_true_of_its_move(feedback, seed):
    rng = Random(f"{feedback} {seed}")
    rules = board_under(feedback, rng)
    assert [said for _ in range(4) for said in check_reasons(rules, careless_game(rng, rules, 5))]


def test_every_kind_and_every_claim_comes_up():
    rng, said = Random(1), set()
    boards = [Rules(3, "12345"), Rules(3, "12345", repeats=False), Rules(4, "123")]
    for rules in boards * 12:
        said.update(check_reasons(rules, careless_game(rng, rules, 5)))
    for rows in ("1122=10 1122=10", "1122=10 1344=01 3526=12", "1123=00 4444=40"):
        said.update(check_reasons(ORIGINAL, parse_rows(ORIGINAL, rows.split())))
    claims = {name for name, claim in vars(Claims).items() if callable(claim) and claim.__doc__}
    assert said | {"near_tie", "unlisted", "unheeded"} == (MISTAKES.keys() - {"illegal"}) | claims


def test_rows_keep_their_numbers_after_an_illegal_guess():
    moves = [IllegalGuess("?", "No."), *parse_rows(ORIGINAL, ["1122=00", "1344=02"])]
    assert review(ORIGINAL, moves).reasons[::2] == (
        "'?' is not a legal guess. No.",
        "1344 used the colour 1, which row 2 had ruled out.",
    )


def test_a_colour_is_ruled_out_where_the_codes_are_too_many_to_list():
    rules = STANDARD.vary(pegs=7, colors=10)
    [row] = parse_rows(rules, ["1111111=00"])
    move = Decision(Position(rules, [row]), {1: row}, "1112345", "2233445", cost=0.2)
    assert move.position.count is None
    reason = MISTAKES[kind_of_mistake(move)].reason(move)
    assert reason == "1112345 used the digit 1, which row 1 had ruled out."


@pytest.mark.parametrize(
    ("proved", "claim"), [(True, "was a better"), (False, "looks like a better")]
)
@pytest.mark.parametrize("best", ["1344", "3456"])
def test_only_an_exact_cost_says_that_another_guess_was_better(best, proved, claim):
    row = Row("1122", keypeg.Score(1, 0))
    move = Decision(Position(ORIGINAL, [row]), {1: row}, "1123", best, cost=0.2, proved=proved)
    assert claim in MISTAKES["inconsistent"].reason(move)


@pytest.mark.parametrize(
    ("guesses", "kind", "reason"),
    [
        # One word in the list fits these rows, and no row rules out F, which none of them has.
        ("askew glade tramp frame dream", "missed-chance", "Row 2 has a yellow A, so place 3 is"),
        ("askew glade tramp dress dream", "ruled-out", "used the letter S, which row 1 had ruled"),
        ("dread steam tramp dream", "missed-win", "The word was already certain"),
    ],
)
def test_a_mistake_in_a_word_game_rests_on_the_rows(guesses, kind, reason):
    words = PRESETS["words"]
    *rows, last, _ = (Row(guess, words.score("dream", guess)) for guess in guesses.split())
    move = Decision(Position(words, rows), dict(enumerate(rows, 1)), last.guess, "dream", cost=1)
    assert kind_of_mistake(move) == kind
    assert reason in MISTAKES[kind].reason(move)
