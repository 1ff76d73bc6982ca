"""Reviews: what each guess of a game cost, why, and what to learn from it."""
