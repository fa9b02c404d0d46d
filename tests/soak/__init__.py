"""`make soak`: kills a real server again and again under mixed work. See docs/guarantees.md."""
