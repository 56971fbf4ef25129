"""Maps in no fixed format, whose layout is told from their words and their shape."""
