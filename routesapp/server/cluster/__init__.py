"""What a node adds when it is one of several. Needs the `cluster` extra."""
