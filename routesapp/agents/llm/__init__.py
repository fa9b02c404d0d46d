"""`kind: llm`: a model, its instructions and its tools."""
