"""Decision trees (ID3, C4.5, CART) with the working shown."""

__version__ = "1.0.0"
