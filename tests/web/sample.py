"""What the game of conftest.py holds, and where its pages are."""

MARKUP = "<img onerror=alert(1)><b>bold</b>"
SECRETS = ("grimoire", "Traitor", "Between us", "Lockcraft", "@players.example", "@game.example")
PUBLIC = ("", "?page=2", "rolls/1", "rolls/2", "rolls/5", "fairness", "calls", "rules", "odds", "export")
PRIVATE = ("flags", "mail", "unsent", "sheets", "sheet?character=marcus", "rolls/3", "rolls/4")
