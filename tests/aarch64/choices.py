"""Print seeded advice and bots' choices through a few rounds, for two machines to compare."""

import belot

SAMPLES = 12
SEARCH_EVERY = 5  # moves; a search is slow under emulation, and five visits each seat in turn
ROUNDS = [("basic", None), ("official", None), ("basic", (140, 126)), ("official", (30, 95))]


def print_round(seed, rules, totals):
    round = belot.Round(seed=seed, rules=rules)
    bots = {name: belot.bot(name, seed=seed) for name in ("random", "heuristic", "network")}
    solver = belot.bot("solver", seed=seed, samples=SAMPLES)
    moves = 0
    while not round.is_over:
        view = round.view(round.turn, totals=totals)
        place = f"seed {seed}, move {moves}"
        choices = {name: bot.choose(view) for name, bot in bots.items()}
        print(place, "bots", choices)
        if moves % SEARCH_EVERY == 0:
            print(place, "solver", solver.choose(view))
            advice = belot.advise(view, samples=SAMPLES, seed=seed)
            for option in advice.options:
                print(place, "advice", option)
        round = round.move(choices["network"])
        moves += 1


if __name__ == "__main__":
    for seed, (rules, totals) in enumerate(ROUNDS):
        print_round(seed, rules, totals)
