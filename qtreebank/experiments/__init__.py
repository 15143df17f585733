"""Retrains taggers and parsers with and without generated questions."""
