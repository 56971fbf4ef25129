"""Best play on a board: an army's route, the best turn, and whole games that are small enough to solve."""
