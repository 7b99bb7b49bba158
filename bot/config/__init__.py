"""The config file: what it may say, and how it is read."""

from bot.config.games import Game, Player
from bot.config.loading import load_config, parse_config
from bot.config.model import Config

__all__ = ["Config", "Game", "Player", "load_config", "parse_config"]
