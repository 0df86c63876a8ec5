"""Makes the networks that `belot` ships. `python -m training --help` says how."""
