"""Where frames come from: webcams, streams, videos and photos."""
