"""The window, its state and its panels. Internal."""
