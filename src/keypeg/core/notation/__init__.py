"""Codes, scores and rows as people type and read them: the one parser for all input."""
