"""Photos and videos as timed frames."""
