"""The handlers of `bot.game.kinds`. Each checks one request or command, and adds its steps to the plan."""
