"""Nothing is lost by going back, by a reload, or when the server is killed."""

from playwright.sync_api import expect

from tests.ui.web.browser.tab import CHALLENGE, Tab, scored
from tests.ui.web.server_process import Server


def test_back_and_reload_keep_the_rows_and_the_pegs_of_an_unfinished_row(tab):
    tab.visit("/")
    tab.visit(CHALLENGE)
    tab.play("1122")
    tab.put("34")
    tab.page.reload()
    assert (tab.rows(), tab.draft()) == (scored("1122"), "34..")

    tab.follow("Menu")
    tab.page.go_back()
    tab.settle()
    assert (tab.rows(), tab.draft()) == (scored("1122"), "34..")

    tab.page.go_back()
    expect(tab.find("link", "Break a code")).to_be_visible()
    tab.page.go_forward()
    tab.play("56")
    assert tab.rows() == scored("1122", "3456")


def test_a_move_made_while_the_server_is_gone_is_played_when_it_is_back(chromium, home):
    with Server(home) as server, Tab(chromium, server.address, "phone") as phone:
        banner = phone.page.get_by_role("alert")
        phone.visit(CHALLENGE)
        phone.play("1122")
        expect(banner).to_be_hidden()

        server.kill()
        expect(banner).to_contain_text("not answering")
        phone.put("3456")
        phone.find("button", "Play").tap()
        server.start()
        expect(banner).to_be_hidden()
        phone.settle()
        assert phone.rows() == scored("1122", "3456")
        phone.faults = [fault for fault in phone.faults if "net::ERR_" not in fault]
