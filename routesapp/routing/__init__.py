"""From an event to the requests that it causes."""
