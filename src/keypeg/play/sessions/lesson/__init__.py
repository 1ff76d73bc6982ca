"""The lesson for a newcomer: its script, its kinds of question, and the session that asks them."""
