"""A virtual table, and a camera that films it.

The app uses `table`. `clips`, `disturbances`, `projected_table` and the `random_` modules make scenes whose
truth is known, for the tests, the benchmarks and the manual's examples.
"""
