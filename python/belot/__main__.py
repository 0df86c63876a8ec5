"""`python -m belot` is the `belot` command."""

from belot.cli import main

if __name__ == "__main__":
    main()
