"""The menus of the full screen, and its forms, calendar and help."""

from dataclasses import replace

from keypeg.cli.front_end import local_player
from keypeg.core.roles import Kind, Role
from keypeg.core.rules import PRESETS, STANDARD, Rules
from keypeg.formats.game_id import game_id
from keypeg.play.menus.daily_calendar import Calendar
from keypeg.play.menus.forms import duel_fields
from keypeg.play.menus.items import Form
from keypeg.play.series import Plan, Terms
from tests.support import NOW, player_on
from tests.ui.tui.driver import board, piloted

SMALL = STANDARD.vary(pegs=3, colors=4)


@piloted
async def test_one_key_starts_a_game_and_keys_typed_ahead_reach_it():
    async with board() as user:
        await user.type("\n1122\n<escape>")
        assert "Resume You break the code, row 2" in user.part("picture")
        await user.type("\n3456\n")
        assert user.guesses == ["1122", "3456"]


@piloted
async def test_each_way_to_play_is_in_the_menu():
    async with board() as user:
        for keys, kind, role in [
            ("2", Kind.SINGLE, Role.MAKE),
            ("3", Kind.DAILY, Role.BREAK),
            ("52", Kind.LADDER, Role.BREAK),
            ("53", Kind.SINGLE, Role.EVIL),
            ("51\n", Kind.MATCH, Role.BREAK),
        ]:
            await user.type(keys)
            assert (user.view.kind, user.view.role) == (kind, role)
            await user.type("<escape>" * len(keys))


@piloted
async def test_settings_are_changed_by_key_and_mouse_and_remembered():
    async with board() as user:
        await user.click("Settings", "picture")
        await user.type("c<right><right><left><down><down>\nrgbyop\n<escape>o")
        x, y = user.find("off ›", "picture")
        await user.drag((x + 2, y), (x + 2, y))
    settings = local_player().settings
    assert (settings.rules, settings.assist) == (STANDARD.vary(pegs=5, symbols="rgbyop"), True)


@piloted
async def test_a_named_board_is_shown_and_then_chosen_with_one_key():
    async with board() as user:
        await user.type("7<down><down>")
        assert "Standard ✓" in user.text
        assert "4 pegs, 6 colours" in user.message
        await user.type("5")
        assert "Board: Super" in user.text
    assert local_player().settings.rules == PRESETS["super"]


@piloted
async def test_a_setting_that_cannot_be_is_refused():
    async with board(player=local_player(rules=PRESETS["bulls"].vary(colors=4))) as user:
        await user.type("7c<right>")
        assert "Without repeats" in user.message
        await user.type("<down><down>\n[/x]\n")
        assert "'[' cannot be a symbol" in user.message
        assert "[/x]" in user.part("picture")


@piloted
async def test_the_terms_of_a_match_and_the_zx_board_are_chosen_before_play():
    async with board() as user:
        await user.type("51<down><right><down><right>\n")
        assert user.part("heading").startswith("Round 1 of 3: Player 1 breaks Player 2")
        await user.type("<escape><escape>4<up><up><right><down><left>1")
        assert user.view.rules == replace(PRESETS["zx"], pegs=4, guesses=11)


@piloted
async def test_the_zx_title_leaves_every_choice_in_sight():
    async with board() as user:
        await user.type("54")
        assert all(word in user.text for word in ("STEVEN REID", "DIGITS          ‹", "GUESSES"))


@piloted
async def test_a_friends_game_id_is_played():
    async with board() as user:
        await user.type("55nonsense\n")
        assert "is not a game id" in user.message
        await user.type(f"<ctrl+u>{game_id(SMALL, '213')}\n213\n")
        assert "You broke the code" in user.text


@piloted
async def test_help_is_paged_and_leaves_the_game_as_it_was():
    async with board(Plan(seed=1)) as user:
        await user.type("12<f1>2\n")
        assert "Screen 2 of 3" in user.message
        await user.type("<left>")
        assert "Screen 1 of 3" in user.message
        await user.type("\n\n\nk")
        assert "right click" in user.message
        await user.type("<escape><escape>34\n")
        assert user.guesses == ["1234"]


@piloted
async def test_markup_in_a_texts_file_is_only_text(tmp_path):
    path = tmp_path / "texts.txt"
    path.write_text("\n".join(["=" * 40, "GameInfo", "[bold]a[/x] \x1b[2J", "-" * 40, "=" * 40]))
    async with board(player=local_player(str(path))) as user:
        await user.type("81")
        assert user.message == r"[bold]a[/x] \x1b[2J"


@piloted
async def test_enter_with_nothing_typed_says_what_to_do():
    async with board() as user:
        for keys, advice in [
            ("1", "Type or click 4 pegs from 1 to 8, and then press Enter."),
            ("2", "Type or click the score (exact, then misplaced)"),
            ("4", "Type or click 4 pegs"),
            ("55", "Type an answer"),
        ]:
            await user.type(f"{keys}\n")
            assert advice in user.message
            await user.type("<escape>" * len(keys))


@piloted
async def test_the_help_in_a_game_describes_its_board():
    async with board(Plan(Rules(symbols="RGBYWK"), role=Role.MAKE)) as user:
        assert "Think of a code: 4 pegs in the colours R, G, B" in user.message
        await user.type("<f1>5")
        assert "Think of a code: 4 pegs in the colours R, G, B" in user.text


@piloted
async def test_a_past_day_is_played_from_the_calendar():
    player = player_on(NOW.date())
    async with board(session=Calendar(player, player.today), player=player) as user:
        await user.type("[<up><left>")
        assert user.message.startswith("Tuesday 17 November: not played.")
        await user.click("30", "picture")
        await user.type("\n<ctrl+r><ctrl+r><escape>")
        assert user.message.startswith("Monday 30 November: lost.")
        assert "[30x]" in user.text


@piloted
async def test_typing_on_a_row_of_a_form_starts_its_answer():
    form = Form("Match", duel_fields)
    async with board(session=form) as user:
        await user.type("quin\n<down><down>12\n")
        assert (user.player.settings.name, user.player.settings.terms.rounds) == ("quin", 12)


@piloted
async def test_a_match_of_two_says_that_it_has_no_hints():
    async with board(Plan(kind=Kind.MATCH, terms=Terms(against="human"))) as user:
        await user.type("1234\n\n?")
        assert "there are no hints" in user.message
