"""Taggers and parsers of other makers, behind plain functions."""
