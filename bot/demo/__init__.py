"""A sample game on loopback: a short tour of the real pipeline, and a longer chronicle for the pages."""

from bot.demo.chronicle import play_chronicle

__all__ = ["play_chronicle"]
