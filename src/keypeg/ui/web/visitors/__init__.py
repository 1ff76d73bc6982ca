"""Who is visiting, and what the server keeps for each of them."""
