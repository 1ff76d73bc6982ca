"""A browser without scripts: it keeps a cookie, follows redirects, and reads pages."""

import http.client
import re
from functools import cached_property
from html import unescape
from html.parser import HTMLParser
from urllib.parse import urlencode, urlsplit

_LINK = re.compile(r'\s(?:href|src|data-watch)="([^"#][^"]*)"')

# Pegs in a sentence are read as the words that they stand for.
_DRAWING = re.compile(
    r'<span class="unbroken">(?:<span class="in-text[^>]*aria-label="([^"]*)">'
    r"(?:<span[^>]*>[^<]*</span>|<i[^>]*></i>)*</span>)?((?:<b [^>]*>[^<]*</b>)?[^<]*)</span>"
)


class _Reader(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.fields, self.commands, self._words = [], {}, set(), []
        self.feed(_DRAWING.sub(r"\1\2", html))
        self.text = " ".join("".join(self._words).split())

    def handle_starttag(self, tag, attrs):
        self.handle_endtag(tag)
        self.tags.append((tag, attrs := dict(attrs)))
        if attrs.get("name") == "do":
            self.commands.add(attrs["value"])
        elif tag in ("input", "select", "textarea") and "name" in attrs:
            self.fields[attrs["name"]] = attrs.get("value", "")

    def handle_endtag(self, tag):
        """Every tag parts words, but for one that only makes some of them bold."""
        self._words.append(" " * (tag != "b"))

    def handle_data(self, data):
        self._words.append(data)


class Page:
    """Its `text`, `tags`, `fields` and `commands` are read only if they are wanted."""

    def __init__(self, path, status, headers, html):
        self.path, self.status, self.headers, self.html = path, status, headers, html

    def __getattr__(self, name):
        return getattr(self._reader, name)

    @cached_property
    def _reader(self):
        return _Reader(self.html)

    @property
    def action(self):
        """Where its form goes."""
        forms = (attrs["action"] for tag, attrs in self.tags if tag == "form")
        return next(forms, urlsplit(self.path).path)

    @property
    def position(self):
        return self.fields["position"]

    @property
    def hidden(self):
        return {name: self.fields[name] for name in ("nonce", "position") if name in self.fields}

    def __repr__(self):
        return f"<{self.status} {self.path}: {self.text[:600]}>"


class Client:
    """`seen` has every response, with its headers. No response may be a fault of the server."""

    def __init__(self, server, **headers):
        self.server, self.headers, self.cookies = server, headers, {}
        self.page, self.seen = None, []

    @property
    def cookie(self):
        return "; ".join(f"{name}={value}" for name, value in self.cookies.items())

    def as_owner(self):
        self.get(f"/?token={self.server.token}")
        return self

    def request(self, method, path, body=None, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.server.port, timeout=120)
        try:
            connection.request(method, path, body, {"cookie": self.cookie} | self.headers | headers)
            response = connection.getresponse()
            text = response.read().decode(errors="replace")  # an icon is not text
            page = Page(path, response.status, response.headers, text)
        finally:
            connection.close()
        assert page.status != 500, (method, path[:200], body and body[:200])
        assert "\ufff9" not in page.html, "A phrase that holds pegs was not said."
        for cookie in page.headers.get_all("set-cookie", []):
            name, _, value = cookie.partition(";")[0].partition("=")
            self.cookies[name] = value
        self.seen.append(f"{page.headers}{page.html}")
        return self.request("GET", page.headers["location"]) if page.status == 303 else page

    def get(self, path):
        self.page = self.request("GET", path)
        return self.page

    def post(self, path, fields):
        self.page = self.request("POST", path, urlencode(fields))
        return self.page

    def send(self, **fields):
        """Send the form of the present page."""
        return self.post(self.page.action, self.page.hidden | fields)

    def open(self, path):
        self.get(path)
        return self._settled()

    def do(self, command, **fields):
        self.send(do=command, **fields)
        return self._settled()

    def guess(self, *codes):
        return [self.do("Guess", code=code) for code in codes][-1]

    def set(self, path="/play/settings", **fields):
        assert self.post(path, fields).status == 200, self.page

    def _settled(self):
        """Let the computer move, as a page's script does."""
        if self.page.status == 200 and "Think" in self.page.commands:
            self.send(do="Think")
        assert self.page.status == 200, self.page
        return self.page


def begin_match(host, friend):
    """Return the match's path. The friend is to set the first code."""
    host.get("/play/invite")
    path = host.send(start="invite", name="Ada").path
    friend.get(path)
    friend.send(name="Bo")
    host.open(path)
    return path


def crawl(client, *paths):
    """Get these pages, and all that they link to but other days and months."""
    found, waiting = {}, list(paths)
    while waiting:
        if (path := waiting.pop()) in found:
            continue
        found[path] = client.get(path)
        for target in map(unescape, _LINK.findall(found[path].html)):
            if not re.search("calendar/|month=", target):
                waiting.append(path.partition("?")[0] + target if target[0] == "?" else target)
    return found
