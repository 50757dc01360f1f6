"""The picture as a whole: flattening, light, change, and a camera that was bumped."""
