"""What every family shares: the platform, pacing, and the codec between text and tile numbers."""
