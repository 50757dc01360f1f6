"""Observations as events: piles, plays, races, the call and the count. No pixels."""
