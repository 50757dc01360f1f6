"""Cards, house rules, events and scores. No pixels, no I/O."""
