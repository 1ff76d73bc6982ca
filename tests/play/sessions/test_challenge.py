import pytest

import keypeg
from keypeg.core.errors import KeypegError
from keypeg.engine.control import Control
from keypeg.play.menus.entries import ENTRIES
from keypeg.play.menus.items import follow
from keypeg.play.sessions.challenge import ChallengeSession
from keypeg.play.sessions.commands import GiveName, GiveSecret, Guess, PlayAgain
from keypeg.play.sessions.journal import Journal
from keypeg.play.sessions.session import Awaiting

BULLS = keypeg.PRESETS["bulls"]


def test_the_link_leads_a_friend_to_the_code_on_the_same_board(player):
    player.site = "http://example.test"
    session = ChallengeSession(player, BULLS, "Sam")
    question, link = session.do(GiveSecret("0912")).share
    site, _, identity = link.partition("/g/")
    game, _ = follow(ENTRIES["id"].open(player), [identity], player)
    view = game.do(Guess("0912"))
    assert (site, view.rules, view.game.won) == ("http://example.test", BULLS, True)
    assert (question, view.heading) == ("Can you break Sam's code?", "Sam's code")
    assert not session.do(PlayAgain()).share


@pytest.mark.parametrize(("name", "whose"), [(" Sam ", "Sam's"), ("", "my")])
def test_a_name_is_asked_for_once(player, name, whose):
    first = ENTRIES["challenge"].open(player)
    assert first.do(GiveSecret("1234")).awaiting == Awaiting.NAME
    with pytest.raises(KeypegError, match="up to 20"):
        first.do(GiveName("x" * 21))
    message = first.do(GiveName(name)).share
    assert message[0] == f"Can you break {whose} code?"
    assert ENTRIES["challenge"].open(player).do(GiveSecret("1234")).share == message


def test_a_challenge_comes_back_from_its_journal_with_its_name(player):
    journal = Journal.start(player, ENTRIES["challenge"].open(player), "key")
    journal.session.do(GiveSecret("1234"))
    view = journal.session.do(GiveName("Sam"))
    assert Journal.restore(player, journal.record, Control()).session.view == view


def test_a_code_that_the_rules_forbid_makes_no_challenge(player):
    session = ChallengeSession(player, BULLS, "")
    with pytest.raises(KeypegError, match="repeat"):
        session.do(GiveSecret("1123"))
    assert not session.view.is_over


def test_a_board_that_has_no_ids_is_refused_before_a_code_is_set(player):
    with pytest.raises(KeypegError, match="no game id"):
        ChallengeSession(player, BULLS.vary(codes=["cat", "dog"]), "")
