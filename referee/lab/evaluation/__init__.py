"""The referee measured against its own simulator."""
