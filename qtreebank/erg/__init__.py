"""Analyses by the English Resource Grammar: profiles, ACE output and derivations."""
