"""Statistics on plain numbers. Nothing here plays a game."""
