"""What every later release has to keep: the public surface, and what users have stored."""
