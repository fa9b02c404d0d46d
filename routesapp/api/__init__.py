"""The REST API, event intake and the WebSocket feed."""
