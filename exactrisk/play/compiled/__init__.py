"""The compiled engine, which plays by the rules of `play/plain`, and its bots. `api` is the way in."""
