"""How far advice can be trusted. `python -m benches.advice --help` lists the measurements."""
