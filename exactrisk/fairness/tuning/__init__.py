"""Searches for fairer rules."""
