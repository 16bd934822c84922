"""What leaves the process, and what may come back: JSON, saves, words and pictures."""
