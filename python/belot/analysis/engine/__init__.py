"""The Python side of the learned player: its weights, and what its play-outs are worth."""
