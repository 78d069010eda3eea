"""What a battle is fought for. Every scenario but the brawl is house."""
