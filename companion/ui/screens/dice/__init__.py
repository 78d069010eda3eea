"""The USB die and the dice tray."""
