"""Parsers from text, in English or Bulgarian, to the numbers that `_core` uses."""
