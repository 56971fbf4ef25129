"""The solver for any other combat system, whose rounds are made of phases."""
