"""Looking ahead: endgames, simulation and training."""
