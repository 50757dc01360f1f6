"""The loops that join capture, vision and tracking."""
