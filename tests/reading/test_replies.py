import pytest
from hypothesis import given
from hypothesis import strategies as st

from keypeg import PRESETS
from keypeg.core.scores import IllegalGuess
from keypeg.reading.replies import read_reply

ORIGINAL, WORDS = PRESETS["original"], PRESETS["words"]
SUMS = WORDS.vary(codes=["12+3=15", "3*4=012", "20-8=12"], extra_guesses=[])


@pytest.mark.parametrize(
    "reply",
    [
        "3456",
        "<guess>3456</guess>, since 1122 is out. Guess: 1122",
        "<guess>1122</guess> No, wait. <GUESS>\n3, 4, 5, 6\n</GUESS>",
        "<guess>3456</guess> as you asked: <guess>...</guess> or <guess></guess>",
        "1122 is out, so <guess>3456",
        "I use <guess> tags: <guess>[3456]</guess>",
        "<guess>My guess is 3456.</guess> Then 1122.",
        "<guess><b>3456</b></guess>",
        r"$\boxed{3456}$ beats 1122",
        r"\boxed{\text{3\,4\,5\,6}} beats 1122",
        r"\boxed{3\ 4\ 5\ 6}",
        "Guess: 3456 because 1122 scored 1",
        "**My next guess:** 3 4 5 6 (not 1122)",
        "**Guess**:\n\n```text\n3456\n```\nThen 1122.",
        "guess: 1122\nOn second thoughts,\nGUESS: 3456\nThen 6666.",
        '{"next_guess": "3456", "after": "1122"}',
        '{"guess": [3, 4, 5, 6], "after": "1122"}',
        "Guess 1: 1122 scored 1. I will try 3456.",
        "After 1122, I try 3-4-5-6, 2 of which may be right.",
        "I play 3456, from 1, 2, 3, 4, 5, 6, with a chance of 0.1234 among 1296 or 11223.",
        "I play 3456 to rule out 1, 2, 3 and 4.",
        "It is 3, 4, 5, and 6.",
        "<think>Maybe <guess>1122</guess>.</think> I choose 3456.",
        "Maybe <guess>1122</guess>.</think> I choose 3456.",
        "[THINK]1122[/THINK] 3456 <thinking>Or <guess>1122</guess>",
        "<guess>3456</guess> That is my guess, in <guess> tags, as <guess>XXXX</guess>.",
        "I must use <guess> tags. Not 1122. I choose 3456.",
        r"<guess>3456</guess> leaves \boxed{44}",
        "<answer>3456</answer> beats 1122",
        "Final answer: 3456, and then 1122",
        "**My next guess:**\n\n1. Keep a colour.\n\n3456",
        "Guess: 1122. No, wait. Guess: 3456",
        r"\boxed{\begin{pmatrix}3&4&5&6\end{pmatrix}}",
        "I play 3456, for there are 1111 codes left.",
        "我猜３４５６。",
        "1122 is out. " * 20_000 + "So 3456.",
    ],
    ids=lambda reply: reply[:60],
)
def test_the_guess_is_found(reply):
    assert read_reply(ORIGINAL, reply) == "3456"


@pytest.mark.parametrize(
    ("rules", "reply", "guess"),
    [
        (WORDS, "I would think about slate, but I play crane", "crane"),
        (WORDS, "I play CRANE, which could split them.", "crane"),
        (WORDS, 'After SLATE I play "crane", which doesn\'t waste a vowel.', "crane"),
        (WORDS, "I play crane, which could work.", "crane"),
        (WORDS, "I play happy.", "happy"),
        (WORDS, "Crane is my first guess.", "crane"),
        (WORDS, "I play CRANE\n**Score**: GREEN, I hope", "crane"),
        (WORDS, "**Guess:** Based on the clues, CRANE", "crane"),
        (WORDS, "<guess>the word is crane</guess>", "crane"),
        (WORDS, "Guess: Let's see... CRANE", "crane"),
        (WORDS, "Guess: crane to test a vowel", "crane"),
        (WORDS, "Guess: maybe crane", "crane"),
        (WORDS, "Not SLATE. I play HAPPY.", "happy"),
        (WORDS, "I play **Crane** first.", "crane"),
        (WORDS, "Guess: crane, which could split them", "crane"),
        (WORDS, "Guess: I think CRANE", "crane"),
        (WORDS, "<guess>C R A N E</guess>", "crane"),
        (WORDS, "<guess>guess</guess>", "guess"),
        (SUMS, "Not 20-8=12 but **3*4=012**.", "3*4=012"),
        (PRESETS["tabletop"], "RRGG scored 1, so red, green, blue, black.", "RGBK"),
        (PRESETS["tabletop"], "I try red, green, blue and black.", "RGBK"),
        (PRESETS["tabletop"], "I try 🔴🟢🔵⚫!", "RGBK"),
        (ORIGINAL.vary(colors=12), "I play ABCD, and face the score.", "ABCD"),
        (ORIGINAL.vary(holes="guess"), "I play 12__ now.", "12__"),
        (PRESETS["zx"], "After 123 I try 045.", "045"),
    ],
)
def test_it_is_found_on_any_board(rules, reply, guess):
    assert read_reply(rules, reply) == guess


@pytest.mark.parametrize(
    ("rules", "reply", "reason"),
    [
        (ORIGINAL, "", "The reply has no guess of 4 pegs from 1 to 6."),
        (ORIGINAL, "Put it in <guess></guess> tags.", "no guess of 4 pegs"),
        (ORIGINAL, 'Write "Guess:" and a code', "no guess of 4 pegs"),
        (ORIGINAL, 'The code is "365". That leaves 9 guesses.', "a guess of 3 pegs, not 4"),
        (ORIGINAL, "<think>It could be 1111, or 3456, or", "no guess"),
        (ORIGINAL, "<guess>3456 or 1122</guess>", "more than one guess"),
        (ORIGINAL, "<guess>3456 1</guess>", "a guess of 5 pegs"),
        (ORIGINAL, "3456 <guess>no idea</guess>", "no guess"),
        (PRESETS["tabletop"], "<guess>red green blue orange</guess>", "'orange' in its guess"),
        (WORDS, "Sorry, I cannot help with these games", "no guess"),
        (WORDS, "I need to make a guess.", "no guess"),
        (ORIGINAL, "Not 3456. Guess: 12", "a guess of 2 pegs"),
        (ORIGINAL, "Not 3456. Guess: 1, 2, 3", "a guess of 3 pegs"),
        (ORIGINAL, "Not 3456. Guess: ABCD", "no guess"),
        (PRESETS["tabletop"], "Not RGBY. Guess: RGBX", "'X' in its guess"),
        (ORIGINAL, "It is 7557", "'7' in its guess"),
        (WORDS, "Put the guess in <guess></guess> tags.", "no guess of 5 letters"),
        (WORDS, "Y is for the right letter in the wrong place, I see.", "no guess of 5 letters"),
        (ORIGINAL, "3456 <guess>34561</guess>", "The reply has a guess of 5 pegs, not 4."),
        (ORIGINAL, "Guess: 345 because of 1122", "a guess of 3 pegs, not 4"),
        (ORIGINAL, r"3456 \boxed{3457}", "'7' in its guess, which is not one of the colours"),
        (PRESETS["bulls"], "Not 0123 but 1123", "1123 repeats 1"),
        (WORDS, "I play XYZZY, which could work", "xyzzy is not in the list"),
        (WORDS, "Guess: xyzzy, which could work", "xyzzy is not in the list"),
        (WORDS, "Guess: cranes, which could work", "a guess of 6 letters, not 5"),
    ],
)
def test_an_illegal_guess_is_not_replaced_by_another_code(rules, reply, reason):
    assert reason in read_reply(rules, reply).reason


@pytest.mark.parametrize(
    ("reply", "guess"),
    [
        ("I try 3456, since 1122 scored 1.", "3456"),
        ("Previous guess: 1122. Now I try 3456.", "3456"),
        ("Guess: 3456\nReason for this guess: 1122 had one hit.", "3456"),
        ("<guess>3456, unlike 1122</guess>", "3456"),
        ("I try 1122 again.", "1122"),
        ("3456 is too risky. Guess: 1122", "1122"),
        ("3456 is too risky. <guess>1122</guess>", "1122"),
    ],
)
def test_a_row_that_is_only_recalled_is_not_played_again(reply, guess):
    assert read_reply(ORIGINAL, reply, played={"1122"}) == guess


PIECES = ["<guess>", "</guess>", "\\boxed{", "}", "Guess:", "</think>", "12", "34", " ", "\n", "\0"]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=5)).map("".join))
def test_any_reply_gives_a_legal_guess_or_a_printable_reason(reply):
    for rules in (ORIGINAL, WORDS, PRESETS["zx"]):
        guess = read_reply(rules, reply)
        is_refused = isinstance(guess, IllegalGuess)
        assert guess.reason.isprintable() if is_refused else guess in rules.guess_space
