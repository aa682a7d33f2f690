# Used only from Cython: see pattern.pxd.
