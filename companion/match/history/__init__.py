"""What has been played: replays, changed rolls, photos of rulings and the record of wins."""
