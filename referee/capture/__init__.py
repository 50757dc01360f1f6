"""Photos, videos, cameras and streams as timed frames; recording."""
