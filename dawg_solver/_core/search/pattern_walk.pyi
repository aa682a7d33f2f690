# Used only from Cython: see pattern_walk.pxd.
