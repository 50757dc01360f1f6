"""Whole people: how each is built and dressed, and how they sit to reach their cards."""
