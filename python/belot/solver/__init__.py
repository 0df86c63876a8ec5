"""Questions about deals, answered by the solver."""
