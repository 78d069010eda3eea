"""What a referee would say of a match, and when. It plays no sound itself."""
