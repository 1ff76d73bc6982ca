"""Exact values: what perfect play needs from a position, and which guess it makes there."""
