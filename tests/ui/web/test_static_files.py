"""The scripts and styles reach a browser whole, on any system."""

import re
from importlib.resources import files

from keypeg.ui.web.static_files import STATIC_PATH
from tests.ui.web.client import crawl

FOLDER = files("keypeg.ui.web") / "static"


def test_each_file_has_its_media_type(guest):
    linked = re.findall(rf'{STATIC_PATH}[^"]+', guest.get("/").html)
    types = {
        (path.rpartition(".")[2], page.headers.get_content_type())
        for path, page in crawl(guest, *linked).items()
    }
    assert types == {
        ("css", "text/css"),
        ("js", "text/javascript"),
        ("json", "application/json"),
        ("png", "image/png"),
        ("svg", "image/svg+xml"),
    }


def test_a_page_names_every_script_so_that_all_are_fetched_at_once(guest):
    named = re.findall(r"[\w-]+\.js\b", guest.get("/").html)
    assert set(named) == {file.name for file in FOLDER.iterdir() if file.name.endswith(".js")}


def test_every_style_sheet_comes_in_the_one_file_of_some_page(guest):
    served = ""
    for path in ("/", "/play/break", "/play/puzzle/print?count=0"):
        (link,) = re.findall(r'"stylesheet" href="([^"]+)"', guest.get(path).html)
        served += guest.get(link).html
    for file in (FOLDER / "styles").iterdir():
        assert file.read_text("utf-8") in served, file.name


def test_a_file_is_compressed_for_a_browser_that_takes_that(guest):
    path = f"{STATIC_PATH}/pages.css"
    small = guest.request("GET", path, **{"accept-encoding": "gzip"})
    assert small.headers["content-encoding"] == "gzip"
    assert "content-encoding" not in guest.get(path).headers


def test_the_styles_need_nothing_that_safari_16_lacks():
    styles = "".join(file.read_text("utf-8") for file in (FOLDER / "styles").iterdir())
    styles = re.sub(r"-webkit-user-select: (\w+);\s+user-select: \1;", "", styles)
    nested_rule = r";\s+[^{};]+\{"
    assert not re.findall(rf"popover|light-dark|\(scripting|user-select|{nested_rule}", styles)
