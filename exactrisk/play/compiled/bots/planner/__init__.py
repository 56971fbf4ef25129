"""The planner, which is the strong bot. docs/whole-games.md tells how it thinks."""
