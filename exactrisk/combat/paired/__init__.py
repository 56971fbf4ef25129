"""The solvers for battles of sorted, paired dice."""
