"""The pages: what each address shows, and what a form that is sent to it does."""
