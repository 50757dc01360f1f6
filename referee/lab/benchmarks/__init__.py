"""What `referee bench` measures. Each benchmark runs in a process of its own."""
