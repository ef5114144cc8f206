"""What happens in the game. Nothing in here draws, plays a sound or reads a key."""
