"""The command."""

import click

from benches.advice import bias, coverage, errors, openings

main = click.Group(
    help="How far advice can be trusted.",
    commands=[bias.bias, coverage.coverage, errors.errors, openings.openings],
    context_settings={"show_default": True},
)

if __name__ == "__main__":
    main()
