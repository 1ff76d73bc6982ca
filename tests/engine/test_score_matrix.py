import pytest

from keypeg.engine import score_matrix
from tests import boards

every_board = pytest.mark.parametrize("rules", boards.BOARDS.values(), ids=boards.BOARDS)


@every_board
def test_scoring_every_guess_at_once_gives_the_same_columns(rules, monkeypatch):
    monkeypatch.setattr(score_matrix, "_COLUMNS_BEFORE_THE_WHOLE", 2)
    matrix = score_matrix.ScoreMatrix(rules)
    for guess in rules.guess_space:
        scores = [matrix.scorer.scores[index] for index in matrix.column(guess)]
        assert scores == [rules.score(secret, guess) for secret in rules.secret_space]
