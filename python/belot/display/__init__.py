"""How values print in a terminal and draw in a notebook."""
