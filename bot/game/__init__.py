"""Who may do what. Turns a letter into entries and replies."""
