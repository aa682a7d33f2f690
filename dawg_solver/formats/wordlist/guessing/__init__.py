"""Works out the layout of a list whose format leaves it open: its cells, header and columns."""
