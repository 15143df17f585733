"""Minimal Recursion Semantics: decomposition, question rewrites and the realizer."""
