"""What the games on a square mat share: walls and cover, maps, and how a battle begins and ends."""
