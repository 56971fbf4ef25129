"""The table of settings: a module for each part of a rules file, with its rows and the value that they make."""
