"""Records of rounds, and lists of deals, as people type and save them."""
