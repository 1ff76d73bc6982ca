"""The words and colours that all front ends share. Nothing here knows of a player or a session."""
