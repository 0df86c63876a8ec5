"""The rules of one deal: the presets, the auction, declarations, card play and the score."""
