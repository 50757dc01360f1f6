"""The people over the table: what they hide, and where their arms reach."""
