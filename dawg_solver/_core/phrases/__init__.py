"""Anagrams of a text in several words."""
