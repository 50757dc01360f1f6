"""Bots that play a hand, and a camera that films it."""
