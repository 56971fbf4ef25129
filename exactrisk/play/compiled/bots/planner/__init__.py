"""The planner, which is the strong bot. docs/bots.md tells how it thinks."""
