"""Lines out and lines in. The game scrolls, so the whole match stays in the terminal's history."""

import sys
from contextlib import suppress
from importlib import import_module

from rich.console import Console
from rich.text import Text

_RED_CARDS = r"(10|[789JQKA])[♥♦]|[♥♦]( (10|[789JQKA])\b)*"
_RULE_WIDTH = 64


class Screen:
    """The terminal, or whatever stands in for it."""

    def __init__(self) -> None:
        self._console = Console(soft_wrap=True)
        self._is_interactive = sys.stdin is not None and sys.stdin.isatty()
        if self._is_interactive:
            with suppress(ImportError):
                import_module("readline")  # Loading it gives `input` line editing.

    def say(self, message: object = "", style: str = "") -> None:
        """Print text as it is, with hearts and diamonds in red."""
        text = Text(str(message), style)
        text.highlight_regex(_RED_CARDS, "red")
        self._console.print(text)

    def heading(self, title: str) -> None:
        """Start a new part."""
        self.say(f"\n{f'── {title} '.ljust(_RULE_WIDTH, '─')}", "bold")

    def ask(self, prompt: str) -> str:
        """A line of input, trimmed. The end of the input raises `EOFError`."""
        if sys.stdin is None:
            raise EOFError
        while True:
            try:
                answer = input(prompt).strip()
            except UnicodeDecodeError:
                self.say("That was not text in this terminal's encoding.", "yellow")
                continue
            if not self._is_interactive:
                self.say()  # No terminal has echoed the end of the line.
            return answer
