"""The command."""

import click

from benches.advice import bias, coverage, errors, openings, since_release

main = click.Group(
    help="How far advice can be trusted.",
    commands=[
        bias.bias,
        coverage.coverage,
        errors.errors,
        openings.openings,
        since_release.since_release,
    ],
    context_settings={"show_default": True},
)

if __name__ == "__main__":
    main()
