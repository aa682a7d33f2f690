"""Works out the layout of a list that no program's format explains: its cells, header, columns."""
