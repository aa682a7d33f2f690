"""The page that `dawg-solver serve` opens, and the JSON API behind it. It needs the extra `web`."""
