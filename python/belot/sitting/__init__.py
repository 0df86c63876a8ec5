"""A match between people and bots, and its saved record, for any screen to show."""
