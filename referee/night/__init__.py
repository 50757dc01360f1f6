"""A game night: the match being scored, its camera, and the worker that watches it."""
