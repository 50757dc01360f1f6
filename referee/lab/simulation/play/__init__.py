"""Bots that play a hand, as a timeline of cards and arms with its truth. No pixels."""
