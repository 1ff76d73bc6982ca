"""The assistant beside a game of words whose lists are not its own."""

import keypeg
from keypeg.play.sessions.assistant import AssistantSession
from keypeg.play.sessions.commands import AskGuess, GiveRows, GiveSecret, Think, Undo
from keypeg.play.sessions.review import ReviewSession
from keypeg.play.sessions.session import Awaiting

IGHT = keypeg.Rules(
    feedback="marks", codes=("crane", "night", "slate"), extra_guesses=("fight", "might")
)


def after(*commands, rules=IGHT, teaches=False):
    session = AssistantSession(rules, teaches=teaches)
    for command in (*commands, None):
        if session.view.awaiting == Awaiting.COMPUTER:
            session.do(Think())
        if command:
            session.do(GiveRows(command) if isinstance(command, str) else command)
    return session.view


def said(view):
    return " ".join([*view.notes, *(paragraph.text for paragraph in view.narration)])


def test_the_last_secret_is_no_answer_while_rarer_words_fit():
    view = after("slate ---Y-")
    assert (view.answer, view.suggestion) == (None, "night")
    assert "Rarer words fit too: fight and might." in said(view)


def test_a_pupil_is_told_how_many_rarer_words_fit_and_later_which():
    assert (
        said(after("slate ---Y-", teaches=True)) == "1 likely word is possible, and 2 rarer ones."
    )
    assert "fight and might" in said(after("slate ---Y-", AskGuess(), teaches=True))


def test_rarer_words_stand_in_for_the_secrets():
    view = after("night -GGGG")
    assert (view.contradiction, view.advice.codes) == (None, ("fight", "might"))
    assert "None of the usual answers fits" in said(view)
    assert after("night -GGGG", AskGuess(), teaches=True).suggestion == "fight"


def test_a_word_that_the_list_lacks_gets_one_notice_and_goes_with_its_row():
    assert "jumpy is not in the list" in said(after("jumpy -----"))
    assert "jumpy" not in said(after("jumpy -----", "slate ---Y-"))
    assert after("jumpy -----", Undo()).rules == IGHT


def test_the_packaged_lists_stay_as_they_are():
    words = keypeg.PRESETS["words"]
    assert after("crane --GG-", rules=words).rules == words


def test_a_game_goes_on_to_an_answer_that_neither_list_has():
    rows = ("night -GGGG", "might -GGGG", "fight -GGGG")
    assert "The answer may be missing from the list" in said(after(*rows))
    assert "Every score is right" in said(after(*rows, GiveSecret("wight")))
    view = after(*rows, "bight -GGGG", "wight GGGGG")
    assert view.can_review
    assert ReviewSession.of_view(view).do(Think()).review.won


def test_the_first_row_is_told_that_accents_count():
    rules = keypeg.Rules(feedback="marks", codes=("métal", "petit", "vélos", "salut", "élève"))
    assert "The list has accents" in said(after("petit -Y---", rules=rules))
    assert "accents" not in said(after("petit -Y---", "salut --Y--", rules=rules))
