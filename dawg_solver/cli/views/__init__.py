"""How results look in a pipe, as JSON and on a terminal."""
