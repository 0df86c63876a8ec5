"""Running the `belot` command inside the test's own process."""

import json
import os
from typing import NamedTuple

from click.testing import CliRunner

from belot.cli import main


class Finished(NamedTuple):
    status: int
    out: str
    err: str

    def json_lines(self):
        assert (self.status, self.err) == (0, "")
        return [json.loads(line) for line in self.out.splitlines()]


def run(*arguments, stdin=None):
    """The status and output of `belot` with these arguments; `stdin` is text or bytes."""
    with CliRunner().isolation(input=stdin) as (out, err, _):
        try:
            main([str(argument) for argument in arguments])
        except SystemExit as exit:
            return Finished(exit.code, _text(out), _text(err))


def _text(stream):
    """On Windows, Python ends each printed line with CRLF."""
    return stream.getvalue().decode().replace(os.linesep, "\n")
