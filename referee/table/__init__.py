"""The table's plane and zones, the files that describe it, and the observation types."""
