"""What starts an admitted execution: a task in this process, or a job in a cluster."""
