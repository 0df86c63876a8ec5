"""Bots in other processes, and the line protocol that they speak."""
