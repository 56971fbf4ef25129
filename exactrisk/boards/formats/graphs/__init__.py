"""The formats of graph libraries and editors."""
