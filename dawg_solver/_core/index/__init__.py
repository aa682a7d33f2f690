"""What answers repeated queries sooner than a walk, and the policy for building it."""
