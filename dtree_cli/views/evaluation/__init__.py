"""The views of `evaluate`: `tables` for people, `records` for programs, and `plots`."""
