"""Games, their players, and reviews of them."""
