"""Steps and checks that try every secret, and so hold under any rules."""
