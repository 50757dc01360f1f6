"""A frame as observations: cards, backs and arms."""
