"""Shortcuts for battles with one kind of unit a side."""
