"""Questions that each measure one side of how fair a set of rules is."""
