"""Exact keys, and the words in a text."""
