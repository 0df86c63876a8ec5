"""`belot board`: a local web page, and the server that answers it."""
