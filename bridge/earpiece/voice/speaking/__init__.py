"""Turning a line into sound."""
