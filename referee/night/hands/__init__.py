"""Stored hands: typed, counted from photos, corrected, and judged again."""
