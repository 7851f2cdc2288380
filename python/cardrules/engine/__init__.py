"""What all games share. Import its names from `cardrules`."""
