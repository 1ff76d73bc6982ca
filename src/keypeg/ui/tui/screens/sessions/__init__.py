"""The screens that show a session, and send it commands."""
