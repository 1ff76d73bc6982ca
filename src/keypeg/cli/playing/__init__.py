"""The commands that play, teach the game, and show a player's records."""
