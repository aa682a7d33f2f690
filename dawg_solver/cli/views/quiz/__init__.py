"""A quiz as the player meets it: on a screen, or line by line."""
