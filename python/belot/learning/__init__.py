"""Environments and observations, for training models of one's own."""
