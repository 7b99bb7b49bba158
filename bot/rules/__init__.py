"""The rules of Mage. Dice come in as an argument; nothing here knows of text, mail, SQL or the clock."""
