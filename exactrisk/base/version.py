"""The version of exactrisk."""

VERSION = "0.2.0"
