"""The prompts and the screen of `belot play`."""
