"""What people read about a tree: sentences, working, rules and layout. Internal."""
