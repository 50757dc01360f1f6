"""The weights of the inference, learned from simulated hands."""
