"""Bytes to a letter, and the transports that carry them. Nothing here knows of Mage."""
