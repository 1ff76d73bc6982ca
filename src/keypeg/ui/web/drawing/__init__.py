"""Views and reports, arranged as plain data that the templates only have to draw."""
