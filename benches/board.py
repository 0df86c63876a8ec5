"""Time the board from a click on a card to the frame that shows the next cards' values.

    python3 dev setup browser && .venv/bin/python benches/board.py [DEALS]

The board runs in a process of its own, and every figure on the cards is checked.
"""

import shutil
import signal
import statistics
import subprocess
import sys
from collections.abc import Iterator
from itertools import cycle
from urllib.parse import urlencode

import psutil
from playwright.sync_api import Page, sync_playwright

import belot

# A task queued from an animation frame runs once that frame has been painted.
CLICK = """(card) => new Promise((resolve) => {
  const [seats, start] = [document.getElementById("seats"), performance.now()];
  new MutationObserver((_, observer) => {
    observer.disconnect();
    const drawn = performance.now() - start;
    const values = [...seats.querySelectorAll(".value")].map((v) => [v.parentNode.dataset.move, v.textContent]);
    requestAnimationFrame(() => setTimeout(() => resolve([drawn, performance.now() - start, values])));
  }).observe(seats, { childList: true });
  seats.querySelector(`button[data-move="${card}"]`).click();
})"""  # noqa: E501


def clicks(page: Page, address: str, count: int) -> Iterator[tuple[float, float, float]]:
    """Milliseconds until the values are in the page, until they are painted, and of work."""
    bot, strains = belot.bot("random", seed=1), cycle(["C", "D", "H", "S", "NT", "AT"])
    for deal, strain in zip(belot.deals(count, seed=1), strains, strict=False):
        calls = f"{strain} pass pass pass"
        round = belot.Round(deal=deal, calls=calls)
        page.goto("about:blank")
        page.goto(f"{address}#{urlencode({'deal': deal, 'line': calls, 'at': 4})}")
        page.wait_for_selector(".value")
        workers = psutil.Process().children(recursive=True)
        for _ in range(31):
            card = bot.choose(round.view(round.turn))
            before = processor_time(workers)
            drawn, painted, values = page.evaluate(CLICK, str(card))
            worked = processor_time(workers) - before
            round = round.play(card)
            shown = {belot.Card(name): int(text.replace("−", "-")) for name, text in values}
            if shown != dict(belot.solve_cards(round.position)):
                sys.exit(f"wrong answer for {round!r}")
            yield drawn, painted, worked


def processor_time(processes: list[psutil.Process]) -> float:
    """Milliseconds that they have worked so far, which a busy machine hardly changes."""
    return 1000 * sum(sum(each.cpu_times()[:2]) for each in processes if each.is_running())


def main(count: int = 12) -> None:
    """Print the median, the 99th percentile and the slowest."""
    command = [sys.executable, "-m", "belot", "board", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as board:
        try:
            address = next(word for word in board.stdout.readline().split() if "://" in word)
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
                times = list(clicks(browser.new_page(), address, count))
        finally:
            board.send_signal(signal.SIGINT)
    for name, taken in zip(
        ("values in the page", "values painted", "processor time"),
        zip(*times, strict=True),
        strict=True,
    ):
        percentiles = statistics.quantiles(taken, n=100, method="inclusive")
        print(
            f"{len(taken)} clicks, {name}: median {percentiles[49]:.0f} ms, "
            f"99th percentile {percentiles[98]:.0f} ms, slowest {max(taken):.0f} ms"
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
