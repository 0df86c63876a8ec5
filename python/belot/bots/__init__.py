"""Bots that bid and play from one seat's view, and the arena that compares them."""
