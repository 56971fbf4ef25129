"""A reader for each named game."""
