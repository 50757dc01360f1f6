"""Where the referee is trained and measured. No game needs it, and only the commands import it."""
