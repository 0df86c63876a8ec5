"""`belot board`: one local page, and a server that turns its requests into the package's values."""
