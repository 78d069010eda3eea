"""What a family may change or add. With none of it, the game is exactly its author’s."""
