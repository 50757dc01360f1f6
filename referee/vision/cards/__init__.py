"""Cards in a picture: finding them, and reading them whole or from one corner."""
