"""People, tables and matches: who plays where, and by which rules."""
