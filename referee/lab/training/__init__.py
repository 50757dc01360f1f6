"""Scenes, training and export: the only code that imports Ultralytics or torch."""
