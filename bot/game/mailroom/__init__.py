"""From a stored mail to its fate: who sent it, what it asks, whether to act, and what to send back."""
