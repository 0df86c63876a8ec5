"""Records of rounds, and lists of deals, as people type and save them."""

from belot.records.deal_lists import read_deals
from belot.records.reading import read, read_matches
from belot.records.writing import write

__all__ = ["read", "read_deals", "read_matches", "write"]
