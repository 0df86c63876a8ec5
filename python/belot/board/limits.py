"""How much one request may ask for. docs/board.md states each of these."""

REQUEST_BYTES = 1_000_000
ROUNDS = 1_000
ADVICE_SAMPLES = 5_000
REVIEW_SAMPLES = 1_000
