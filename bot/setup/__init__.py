"""Getting a bot going: writing its config, signing in, and testing each part."""
