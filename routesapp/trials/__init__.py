"""`trial`: a changed LLM agent takes its past turns again, and only its model is called."""
