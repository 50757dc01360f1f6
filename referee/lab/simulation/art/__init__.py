"""Pictures of cards, tables, hands and clutter, drawn from a seed or read from packages."""
