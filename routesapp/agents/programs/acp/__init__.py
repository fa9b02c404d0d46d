"""`kind: acp`: a program that speaks the Agent Client Protocol on its standard streams."""
