"""Rounds, matches, and what one seat knows of a round."""
