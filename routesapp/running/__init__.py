"""Carries out one admitted execution."""
