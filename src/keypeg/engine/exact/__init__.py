"""The exact search, which finds the best strategy by depth-first branch and bound.

A "set" is a set of candidates, and its "members" are those secrets. A guess partitions a set into
"parts", one for each score. A set's "total" is the number of guesses that perfect play needs,
summed over its members. For example, a set of two has a total of 3: one member is found with the
first guess, and the other with the second.

"Work" is a count of steps that stands in for time, so that a budget gives the same answer on every
machine.

Read `short_search` first: it is the whole method in two functions of plain Python. `kernel` has the
compiled search, and `search` runs that. `wins` serves where the guesses are too few for a total.
What a proof rests on is in docs/internals.md.
"""
