"""The camera or a video, recorded and watched into stored hands."""
