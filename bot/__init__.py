"""The dice bot for play-by-email games of Mage: The Ascension."""
