"""The queries of a lexicon: racks, prefixes, patterns and hooks."""
