"""A dialogue for each kind of session: its prompts, and what is printed after each answer."""
