"""Tables: running commands durably, taking them back, and telling whoever listens."""
