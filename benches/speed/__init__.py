"""The speed benchmark: `python3 dev bench`."""
