# Used only from Cython: see short_phrase.pxd.
