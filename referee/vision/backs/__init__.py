"""Backs in a picture: whose they are, and how many lie in a row."""
