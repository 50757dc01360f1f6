"""Observations straight from a timeline, with the faults that the real eyes have."""
