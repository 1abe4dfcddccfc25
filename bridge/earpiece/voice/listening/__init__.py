"""Turning a recorded clip into words. `samples`, `whisper` and `worker` run in a process of their own."""
