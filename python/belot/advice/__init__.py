"""Advice and reviews, from what one seat knows."""
