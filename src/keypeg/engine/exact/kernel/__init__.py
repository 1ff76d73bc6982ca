"""The compiled search. Its main loop is in `branch_and_bound`, which does three things to a set:

1. It looks the set up, by its key (`canonical`) in the table of results (`transpositions`).
2. It lists the guesses worth trying (`move_ordering`), with the help of `rankings` and `anagrams`.
3. For each guess it bounds the parts (`part_bounds`), and searches them only if that is not enough.

All of those read a `score_table` of `replies`, count parts in `blocks` of 64 guesses, and keep
their state in `frames`. Hard play adds `legal_guesses` and `traits`. On a list, `joint_sweep`
bounds the openings first.
"""
