"""Finding the codes that fit some rows, and the best guess against them.

A hint, or a move of the computer, goes down these steps:

1. `position.Position` has the codes that fit. It gets them from `score_matrix` on a small board,
   and otherwise from `candidates`.
2. `strategies.registry` has the strategy. The default, `strategies.perfect.Auto`, tries `books`.
3. `values.searched_value` chooses an exact search: `exact.short_search` or `exact.search`.
4. `exact.search.ExactSearch` runs the compiled loop, `exact.kernel.branch_and_bound`.
5. If that would take too long, `strategies.shortlist` ranks the guesses by a heuristic.

A solve starts at `solve.solve`, and ends in a `solution.Solution`, whose `losses` can be listed:

- A heuristic is played by `strategies.vector_playout`, or under any rules by `strategy.play_out`.
- `optimal` goes through `exact.proof` to the same `ExactSearch`, whole or in the pieces of a
  `ledger`. Its tree is then replayed by `solution.verify`.

The rest serves both. `codes`, `scorers` and `symmetry` work on arrays of codes. `limits`,
`resources` and `caches` bound the time and the memory. `control` and `heartbeat` carry progress and
stops. `jit` and `warm_up` compile the kernels.
"""
