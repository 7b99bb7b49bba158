"""What is stored: sealed entries, the state that follows from them, the inbox and the outbox."""
