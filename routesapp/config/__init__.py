"""The workspace's files: schemas, YAML in and out, and the snapshot."""
