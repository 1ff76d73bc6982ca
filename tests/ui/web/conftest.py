import pytest

from keypeg.ui.web import limits
from tests.ui.web.client import Client
from tests.ui.web.inner_server import InnerServer


@pytest.fixture(autouse=True)
def _fixed_seed(monkeypatch):
    """A server in this process deals the same codes each time, so no guess wins by chance."""
    monkeypatch.setattr("secrets.randbits", lambda _: 1)


@pytest.fixture
def owner():
    with InnerServer() as server:
        yield Client(server).as_owner()


@pytest.fixture
def guest(monkeypatch):
    """A guest of a shared server. `Client(guest.server)` is another."""
    monkeypatch.setattr(limits, "REQUESTS_AT_ONCE", 100_000)  # a test is faster than any person
    with InnerServer(is_shared=True) as server:
        yield Client(server)
