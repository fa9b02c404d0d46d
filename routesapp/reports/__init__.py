"""What the faces show: one query and one JSON shape for each thing."""
