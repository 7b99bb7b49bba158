"""Text to typed requests and commands, or a problem that points at the word."""
