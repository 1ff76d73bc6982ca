"""Chains of steps held against every secret, with the plain scorer."""

import re

from keypeg.coach.deductions import Fact, not_placed, phrases, placed
from keypeg.core.sentences import parts_of
from tests.support import fitting_codes


def holds(fact, code):
    symbols, places, least, most = fact
    return least <= sum(code[place - 1] in symbols for place in places) <= most


def fitting(rules, rows, numbers, facts):
    """The secrets that fit some facts and some of the rows."""
    codes = (code for code in rules.secret_space if all(holds(fact, code) for fact in facts))
    cited = [rows[number - 1] for number in numbers]
    return [
        code for code in codes if all(rules.score(code, row.guess) == row.score for row in cited)
    ]


def assert_sound(rules, rows, steps):
    """Each step follows from just what it cites, and so does each link of a supposition."""
    for number, step in enumerate(steps, 1):
        assert step.facts
        assert all(0 < cited < number for cited in step.steps)
        given = [fact for cited in step.steps for fact in steps[cited - 1].facts]
        _assert_follows(step.facts, fitting(rules, rows, step.rows, given), step)
        assert bool(step.links) == step.text.startswith("Suppose")
        if step.links:
            _assert_links_hold(rules, rows, step, given)
        assert step.text.isprintable()


def _assert_links_hold(rules, rows, step, given):
    supposed, *consequences, contradiction, conclusion = step.links
    assert step.text == " ".join(link.text for link in step.links)
    assert set(step.rows) == {row for link in step.links for row in link.rows}
    _assert_follows(conclusion.facts, fitting(rules, rows, step.rows, given), step)
    given = [*given, *supposed.facts]
    for link in consequences:
        assert link.facts
        assert ", because " in link.text
        _assert_follows(link.facts, fitting(rules, rows, link.rows, given), link)
        given += link.facts
    assert not fitting(rules, rows, contradiction.rows, given), step


def _assert_follows(facts, codes, claim):
    assert all(holds(fact, code) for code in codes for fact in facts), claim


def assert_rows_are_read_truly(rules, rows, codes, steps):
    """What a step says of a row's pegs is so for every code that fits, whatever the rule scores."""
    said = " ".join(step.text for step in steps).lower()
    for code in codes:
        for row, count in re.findall(r"row (\d+) has (?:only )?(\w+) \w+ in the right place", said):
            guess = rules.as_scored(rows[int(row) - 1].guess)
            assert count == phrases.spelled_out(sum(map(str.__eq__, guess, code))), said
        for row in re.findall(r"row (\d+) scored nothing[,.]", said):
            assert not set(rules.as_scored(rows[int(row) - 1].guess)) & set(code), said
    if rules.feedback_rule.ignores_places:
        assert not re.search("right place|misplaced", said)


def undrawn(steps):
    """The words of the steps that are not drawn as pegs."""
    texts = [each.text for step in steps for each in (step, *step.links)]
    return " ".join(part for text in texts for part in parts_of(text) if isinstance(part, str))


def grid_facts(rules, codes):
    """All that the codes agree on, of one colour in one place or in the whole code."""
    everywhere = tuple(range(1, rules.pegs + 1))
    facts = []
    for symbol in rules.secret_symbols:
        facts += [kind(symbol, place) for place in everywhere for kind in (placed, not_placed)]
        facts += [Fact(symbol, everywhere, count, rules.pegs) for count in everywhere]
        facts.append(not_placed(symbol, *everywhere))
    return [fact for fact in facts if all(holds(fact, code) for code in codes)]


def assert_complete(rules, rows, steps):
    """The steps alone show each colour that is in or out, and each place that is settled."""
    if rules.codes:  # whose steps leave out what only the list shows
        return
    facts = [fact for step in steps for fact in step.facts]
    allowed = [code for code in rules.secret_space if all(holds(fact, code) for fact in facts)]
    assert _certain(rules, allowed) == _certain(rules, fitting_codes(rules, rows))


def _certain(rules, codes):
    symbols = set(rules.secret_symbols)
    settled = [min(pegs) if len(pegs) == 1 else None for pegs in map(set, zip(*codes, strict=True))]
    return symbols.intersection(*codes), settled, symbols.difference(*codes)
