"""Patchbay: when this topic fires, this agent runs this skill."""
