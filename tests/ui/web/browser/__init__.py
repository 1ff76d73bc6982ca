"""The web front end in a real browser."""
