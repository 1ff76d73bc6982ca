import pytest


@pytest.fixture(autouse=True)
def _keys_wait_their_turn(monkeypatch):
    """On a busy machine any move is slow, and an Escape typed after it would cancel it."""
    monkeypatch.setattr("keypeg.ui.tui.app._SECONDS_BEFORE_JUMPING_QUEUE", 60)
