"""The videos that people save: a moment in slow motion, a whole hand, and its highlights."""
