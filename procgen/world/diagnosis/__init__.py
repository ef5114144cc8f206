"""What a world holds, why a tile is what it is, and which rules do nothing."""
