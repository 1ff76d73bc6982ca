"""The tables of the exact search: scores, rankings of guesses, and what has been proved."""
