"""The match that `belot play` hosts: its dialogue, its screen and its saved record."""
