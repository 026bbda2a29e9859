"""Tables in and out, and tree files. Internal."""
