"""The running bot: its threads, its lock, and the sending of what waits in the outbox."""
