"""What happened inside one execution, read from its journal."""
