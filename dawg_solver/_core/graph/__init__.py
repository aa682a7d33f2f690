"""The DAWG: built, checked, expanded and walked."""
