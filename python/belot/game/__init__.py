"""The whole game: a round from the deal to its score, and a match of rounds."""
