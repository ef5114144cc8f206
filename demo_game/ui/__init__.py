"""Keys and mouse in; pictures and sounds out. It decides nothing about the game."""
