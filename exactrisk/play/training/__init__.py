"""Searching for better ways to play one match: the fixed strategies, and evolution from the best of them."""
