"""See how a decision tree is learned, one split at a time."""
