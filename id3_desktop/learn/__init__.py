"""The algorithm. Internal."""
