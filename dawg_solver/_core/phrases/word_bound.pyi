# Used only from Cython: see word_bound.pxd.
