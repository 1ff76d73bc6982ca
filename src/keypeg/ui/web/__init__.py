"""The front end in a browser: pages that are drawn on the server, and work with no script."""
