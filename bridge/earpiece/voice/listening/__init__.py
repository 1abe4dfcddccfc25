"""Turning a recorded clip into words."""
