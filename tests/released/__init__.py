"""Records and pickles that each release wrote; see README.md."""

from pathlib import Path

HERE = Path(__file__).parent
