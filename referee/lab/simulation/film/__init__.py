"""A timeline as the frames of a camera."""
