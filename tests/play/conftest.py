import pytest

from tests.support import NOW, player_on


@pytest.fixture
def player():
    return player_on(NOW.date())
