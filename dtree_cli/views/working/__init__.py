"""The views of `explain`. `pages` is the way in; the others word one part each, or render the result."""
