"""Headings, tables and equations, and their forms: what `explain`, `evaluate` and `inspect` write with."""
