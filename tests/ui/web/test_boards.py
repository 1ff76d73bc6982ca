"""What a board's page offers, and the pages about a board."""

import re
from urllib.parse import quote

import pytest

from keypeg.core.rules import PRESETS
from keypeg.formats.game_id import game_id
from tests.scripting import call
from tests.ui.web.client import Client, begin_match

CHALLENGE = f"/g/{game_id(PRESETS['original'], '6151')}"


def link(page, words):
    """The address of the link whose text or label starts with these words."""
    links = re.findall(r'<a [^>]*href="([^"]*)"([^>]*>.*?)</a>', page.html, re.DOTALL)
    return next(href for href, rest in links if re.search(rf'[>"]\s*{words}', rest))


def attribute(page, name):
    return next(attrs[name] for _, attrs in page.tags if name in attrs)


def test_a_refused_fix_or_true_code_keeps_its_mode_and_the_next_move_ends_it(owner):
    owner.open("/play/make")
    path = owner.do("GiveScore", score="00").path
    owner.get(f"{path}?fix=1")
    refused = owner.send(do="Fix", row="1", score="31")
    assert (refused.status, "Fix" in refused.commands, refused.fields["row"]) == (422, True, "1")
    assert attribute(refused, "data-url") == refused.action == f"{path}?fix=1"
    assert "Row 1 now scores" in owner.do("Fix", row="1", score="11").text
    assert "Fix" not in owner.page.commands

    owner.open("/play/assistant")
    owner.get(f"{owner.do('ChooseBoard', text='RRGG 00').path}?show")
    assert "GiveSecret" in owner.send(do="GiveSecret", code="RRG").commands


def test_the_lesson_is_fetched_after_the_end_of_a_game_and_is_the_reviews(guest):
    guest.open(CHALLENGE)
    end = guest.guess("4552", "4114", "4643", "6151")
    skill, lesson = re.fullmatch(
        r"(Skill \d+) (.*)", guest.get(attribute(end, "data-later")).text
    ).groups()
    assert lesson.startswith("Row 4 was a gamble that paid off")
    assert (skill in end.text, lesson in end.text) == (False, False)
    review = guest.open(link(end, "Review"))
    assert (lesson in review.text, link(review, "Back")) == (True, end.path)


def test_a_challenge_link_goes_on_and_then_shows_a_result_that_can_be_reviewed(guest):
    guest.open(CHALLENGE)
    guest.guess("4552", "4114")
    assert "8 guesses left" in guest.open(CHALLENGE).text
    guest.do("Resign")
    again = guest.open(CHALLENGE)
    assert ("Guess" in again.commands, "challenge X/10" in again.text) == (False, True)
    assert "Par, the average" in guest.open(link(again, "Review")).text


@pytest.mark.parametrize("way", ["keypeg break --game {}", "http://192.0.2.5:8421/g/{}"])
def test_the_id_is_found_in_a_pasted_challenge(guest, way):
    message = "keypeg challenge 2/10 🟩🟨⬜⬜ 🟩🟩🟩🟩 " + way.format(CHALLENGE[3:])
    guest.get("/play/id")
    assert "6 colours" in guest.send(answer=message).text


@pytest.mark.parametrize(
    ("preset", "said", "unsaid"),
    [
        ("super", "5 pegs in the", "4 pegs"),
        ("beginner", "right colour, right place", "G "),
    ],
)
def test_how_to_play_gives_the_rules_in_hand_and_leads_back(guest, preset, said, unsaid):
    guest.set(Board="bulls")
    rules = PRESETS[preset]
    board = guest.open(f"/g/{game_id(rules, '1' * rules.pegs)}")
    page = guest.get(link(board, "How to play"))
    assert (said in page.text, unsaid in page.text) == (True, False)
    assert link(page, "Back") == board.path


def test_each_game_has_an_identity_that_outlasts_its_address(guest):
    guest.open("/play/break")
    first = attribute(guest.guess("1111"), "data-game")
    assert attribute(guest.get("/play/resume"), "data-game") == first
    guest.do("Resign"), guest.do("PlayAgain")
    assert attribute(guest.guess("1111"), "data-game") != first


def test_playing_on_plays_what_the_form_shows(guest):
    guest.open(CHALLENGE)
    review = guest.open(link(guest.guess("4552", "6151"), "Review"))
    guest.open(link(review, "Retry row 1"))
    guest.guess("2632")
    assert attribute(guest.do("PlayOn", code="2532"), "data-guesses") == "2532"


def test_the_first_page_offers_a_puzzle_from_the_terminal_which_then_goes_back_there(owner):
    call("puzzle --seed 1", "hint")
    board = owner.open(link(owner.get("/"), "Resume"))
    assert "Look at row" in board.text
    call("resume", "resign")
    assert "The code was" in owner.get(board.path).text
    assert "Resume" not in owner.get("/").text


def test_the_first_page_offers_a_match_to_the_player_whose_turn_it_is(guest):
    friend = Client(guest.server)
    path = begin_match(guest, friend)
    friend.do("GiveSecret", code="1234")
    assert "Your turn" not in friend.get("/").text
    assert "Your turn Match with Bo" in guest.get("/").text
    assert link(guest.page, "<span><b>Your turn") == path


def test_a_player_keeps_their_result_and_can_review_every_game_of_a_match(guest):
    friend = Client(guest.server)
    path = begin_match(guest, friend)
    friend.do("GiveSecret", code="1234")
    guest.open(path)
    result = guest.guess("1122", "1234")
    friend.open(path)
    friend.do("NextGame")
    assert guest.get(f"{path}/position").text in result.html
    assert guest.get(path).text == result.text
    for player in (guest.do("NextGame") and guest, friend):
        review = player.open(link(player.get(path), "Review game 1"))
        assert "broken in 2 guesses" in review.text


def test_a_challenge_can_be_pasted_as_its_whole_link(guest):
    guest.open("/play/break")
    shown = attribute(guest.do("Resign"), "data-copy").split()[-1].rpartition("/")[2]
    pasted = quote(f" {guest.server.address}/g/{shown} ", safe="")
    assert "Guess" in guest.get(f"/play/id?answer={pasted}").commands


def test_the_daily_code_goes_on_where_it_was_left(guest):
    guest.open("/play/daily")
    assert guest.guess("1122").position == guest.open("/daily").position


def test_help_is_read(guest):
    topics = guest.get(link(guest.get("/"), "Help"))
    assert "guess" in guest.get(link(topics, "Breaking a code")).text


def test_an_impossible_score_is_refused_in_one_sentence_with_its_key_pegs(guest):
    guest.get("/play/make")
    guest.do("Think")
    page = guest.send(do="GiveScore", score0="3", score1="1")
    assert "the one peg left has no other place to go" in page.text
    assert 'class="in-text keys" role="img" aria-label="31"' in page.html
    assert "can score 00" not in page.text


def test_a_match_opens_on_its_aim_and_keeps_its_points_for_the_form(owner):
    assert "An unbroken code counts 11." in owner.open("/play/match").text
    text = owner.open("/play/match/start").text
    assert "The fewest guesses win the match." in text
    assert not re.findall("unbroken|small key pegs|earned them", text)
