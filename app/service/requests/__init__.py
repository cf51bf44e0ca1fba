"""What a page may ask for besides its run. Each module lists its own in `REQUESTS`."""
