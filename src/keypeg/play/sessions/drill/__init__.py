"""Drills on the player's own mistakes, and on new positions like them."""
