"""The SQLite event log, the recordings, and hands as files."""
