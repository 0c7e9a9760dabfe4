"""Stand-ins for hardware, which the real driver libraries talk to."""
