"""What the servers for tablets, phones and displays share."""
