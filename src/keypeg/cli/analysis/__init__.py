"""The commands that analyse a code, a position, a game or a strategy."""
