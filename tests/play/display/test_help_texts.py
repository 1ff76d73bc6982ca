import pytest

from keypeg import PRESETS, KeypegError, Rules
from keypeg.core.roles import Role
from keypeg.play.display.help_texts import TOPICS, Texts
from keypeg.play.series import Plan
from keypeg.play.sessions.game import GameSession
from tests.scripting import call


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_replaces_only_its_own_items(tmp_path, encoding):
    path = tmp_path / "texts.txt"
    lines = ["=" * 40, "Apology", "\x1b[2J[b]Pardon", "-" * 40, "=" * 40]
    path.write_text("\n".join(lines), encoding, newline="\r\n")
    texts = Texts(str(path))
    assert texts.pages("Apology")[0].text == "\\x1b[2J[b]Pardon"
    assert texts.pages("Error") == Texts().pages("Error")


def test_a_file_past_the_limit_is_refused(tmp_path):
    (tmp_path / "big").write_bytes(b"x" * (2**20 + 1))
    with pytest.raises(KeypegError, match="1 MB"):
        Texts(str(tmp_path / "big"))


@pytest.mark.parametrize("topic", TOPICS)
def test_built_in_footers_count_their_screens(topic):
    pages = Texts().topic(topic)
    footers = [page.text.splitlines()[-1] for page in pages]
    assert len(pages) == 1 or footers == [
        f"Screen {n + 1} of {len(pages)}" for n in range(len(pages))
    ]


def briefing(player, rules, role=Role.BREAK):
    return GameSession.start(player, Plan(rules, role=role)).view.welcome.briefing


def test_a_briefing_comes_once_for_each_role(player):
    assert not briefing(player, Rules(guesses=9))
    assert briefing(player, Rules()) == Texts().pages("CodebreakerRules")
    assert not briefing(player, Rules())
    assert briefing(player, Rules(), Role.MAKE) == Texts().pages("CodemakerRules")


@pytest.mark.parametrize(
    ("rules", "code", "example"),
    [
        (Rules(symbols="RGBYWK"), "4 pegs in the colours R, G, B, Y, W and K", "GRBY, that is 22"),
        (PRESETS["bulls"], "4 digits, all different", "1023, that is 22"),
        (PRESETS["zx"].vary(pegs=4), "4 digits, all", "1023, that is 42. A dash"),
        (Rules(10, "AB"), "10 pegs in the colours A and B", "BAABABABAB, that is 8,2"),
        (Rules(1, "AB"), "1 peg in the colours A and B.", "A, that is 10"),
    ],
)
def test_a_codemaker_is_briefed_on_the_board_in_hand(player, rules, code, example):
    [page] = briefing(player, rules, Role.MAKE)
    assert page.text.startswith(f"Think of a code: {code}")
    assert f"I guess {example}" in page.text


def test_the_codebreakers_help_describes_the_board_in_hand():
    [page] = Texts().help_pages("CodebreakerRules", PRESETS["bulls"].vary(guesses=7))
    assert "all different. You have 7 guesses. A guess may not repeat" in page.text


def test_the_help_of_a_menu_follows_the_chosen_board():
    output = call("--symbols RGBYWK", "topics; codebreaker; topics; codemaker; 4")
    assert output.count("4 pegs in the colours R, G, B") == 2
    assert "four digits" not in output


def test_every_codemaker_is_told_to_think_of_a_code():
    output = call("make --symbols RGBYWK", "40; y")
    assert output.count("Think of a code") == 2
