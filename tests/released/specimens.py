"""Values of every public type in varied states, for a release to store."""

import inspect
import io

import belot

DEAL = "N:AJ9.K.AT.87 E:KQ.AJ9.87.A S:T87.QT.J9.K W:.87.KQ.QJT9"
RICH_DEAL = "N:J.J7.J7.AJ7 E:AKQ.KQ.98.8 S:T987.T98..9 W:.A.AKQT.KQT"
CLAIMED_DEAL = "N:KQ.KQ.KQ.KQ E:J9.J9.J9.J9 S:AT.AT.AT.AT W:87.87.87.87"
ENDING = "N:...87 E:7.7.. S:AT... W:..87."
HEARTS = "pass H pass pass pass"
RULES = {
    "basic": belot.Rules(),
    "official": belot.Rules("official"),
    "changed-basic": belot.Rules(
        last_trick=0, contra_multiplies_capot=False, rounds_up="fewer", shows_declared_cards=False
    ),
    "changed-official": belot.Rules("official", target=31, no_trumps_doubles_capot=True),
}


def played_out(round):
    while not round.is_over:
        round = round.play(round.legal_cards[-1])
    return round


def raised_by(function, *arguments):
    try:
        function(*arguments)
    except belot.BelotError as error:
        return error
    raise AssertionError(f"{function} accepted {arguments}")


def without_rules():
    record = f'[Dealer "W"] [Deal "{DEAL}"] [Auction "{HEARTS}"] [Play "JD AH"]'
    return {
        "card": belot.Card("JH"),
        "hand": belot.Hand("AJ9..AT.87"),
        "empty-hand": belot.Hand("..."),
        "deal": belot.Deal(DEAL),
        "seat": belot.Seat("E"),
        "team": belot.Team("NS"),
        "pair": belot.Pair(76, 86),
        **{f"strain-{text}": belot.Strain(text) for text in ("C", "NT", "AT")},
        **{f"call-{text}": belot.Call(text) for text in ("S", "pass", "X", "XX")},
        **{f"outcome-{outcome}": outcome for outcome in belot.Outcome},
        "contract": belot.Contract("H", "E"),
        "redoubled-contract": belot.Contract("AT", "N", 4),
        "tierce": belot.Declaration("9H TH JH"),
        "hundred": belot.Declaration("7S 8S 9S TS JS QS"),
        "four-jacks": belot.Declaration("JC JD JH JS"),
        "new-auction": belot.Auction(),
        "open-auction": belot.Auction("N", "C NT X"),
        "closed-auction": belot.Auction("E", "pass H X XX pass pass pass"),
        "thrown-in-auction": belot.Auction("S", "pass pass pass pass"),
        "error": raised_by(belot.Contract, "H", "E", 3),
        "notation-error": raised_by(belot.Card, "1X"),
        "illegal-move-error": raised_by(belot.Auction().call, "X"),
        "wrong-type-error": raised_by(belot.Card, 1.5),
        "unreadable-record-error": raised_by(list, belot.read(io.StringIO('[Dealer "Q"]'))),
        "illegal-record-error": raised_by(list, belot.read(io.StringIO(record))),
        "random-bot": belot.bot("random", seed=3),
        "heuristic-bot": belot.bot("heuristic"),
        "solver-bot": belot.bot(),
        "tuned-solver-bot": belot.bot("solver", seed=-1, samples=5, weighted=False, threads=1),
        "one-match-arena": belot.arena("random", "heuristic", matches=1, seed=1, threads=1),
        "network-bot": belot.bot("network", seed=2),
        "program-bot": belot.ProgramBot("my-bot --fast"),
        "named-program-bot": belot.ProgramBot(["python", "bot.py"], name="Петък", timeout=2.5),
        **{
            f"name-{name}": getattr(belot, name)
            for name in belot.__all__
            if not inspect.isclass(getattr(belot, name))
        },
    }


def under(rules):
    hearts = belot.Contract("H", "E")
    tie = (86 + rules.last_trick // 2,) * 2
    bidding = belot.Round("N", seed=5, rules=rules, hanging=8, calls="pass D")
    playing = belot.Round(deal=DEAL, rules=rules, calls=HEARTS, played="JD 7D AD QD AS")
    finished = played_out(playing).with_tags({"Event": "Петък", "Note": 'two\n"lines"'})
    rich = belot.Round(deal=RICH_DEAL, rules=rules, calls="AT X pass pass pass", hanging=11)
    quiet = rich.declare("S", "8H 9H TH").declare("N").withhold_belot("H")
    declared = rich.play("7S QS JS AH")
    position = playing.position
    ending = belot.Position.ending(ENDING, "H", rules=rules, played="AS")
    joined = belot.Match(rules, dealer="E", hanging=5).add_result(hearts, tie)
    won = belot.Match(rules)
    while not won.is_over:
        won = won.add_result(belot.Contract("AT", "N", 4), (200, 48 + rules.last_trick))
    table = belot.table(RICH_DEAL, leader="E", rules=rules)
    advice = belot.advise(playing.view(playing.turn), samples=6, seed=1)
    review = belot.review(finished, seats="S", samples=4, seed=1)
    call_advice = belot.advise(bidding.view(bidding.turn), samples=6, seed=1)
    match_view = belot.View("S", "J9.J.AT.", rules=rules, totals=(20, 28), hanging=3)
    match_advice = belot.advise(match_view, samples=6, seed=1)
    claimed = belot.Round(deal=CLAIMED_DEAL, rules=rules, calls="NT pass pass pass")
    claimed = claimed.play("AS 9S QS 7S").claim("NS")
    some_strains = ["NT", "H"]
    return {
        "rules": rules,
        "score": belot.score(hearts, tie, hanging=3, rules=rules),
        "round-score": played_out(rich).score,
        "position": position,
        "bare-position": belot.Position(DEAL, "NT", leader="W", rules=rules),
        "quiet-position": quiet.position,
        "finished-position": finished.position,
        "ending": ending,
        "trick": position.tricks[0],
        "unfinished-trick": position.tricks[1],
        "bidding-round": bidding,
        "thrown-in-round": belot.Round(seed=2, rules=rules, calls="pass pass pass pass"),
        "playing-round": playing,
        "declared-round": declared,
        "quiet-round": quiet,
        "finished-round": finished,
        "finished-quiet-round": played_out(quiet),
        "bidding-view": bidding.view(bidding.turn),
        "view-of-a-fifty": playing.view("N"),
        **{f"view-of-declarations-{seat}": declared.view(seat) for seat in "SENW"},
        "quiet-view": quiet.play("7S QS").view("E"),
        "finished-view": played_out(rich).view("W"),
        "typed-view": belot.View(
            "S",
            "T87.QT.J9.K",
            calls=HEARTS,
            played="JD 7D AD QD",
            declarations={"W": ["9C TC JC"]},
            rules=rules,
            hanging=4,
        ),
        "tally": belot.Tally(
            hearts, (0, 242 + rules.last_trick), capot=True, rules=rules, tags={"Table": "2"}
        ),
        "thrown-in-tally": belot.Tally(None, dealer="N", rules=rules, hanging=9),
        "new-match": belot.Match(rules),
        "match": joined.add_result(None).add(finished),
        "won-match": won,
        "solution": belot.solve(position),
        "solved-ending": belot.solve(ending),
        "card-margins": belot.solve_cards(position),
        "table": table,
        "table-row": table["AT"],
        "tables": belot.tables(belot.deals(4, seed=1), leader=[*"SENW"], rules=rules),
        "no-tables": belot.tables([], rules=rules),
        "advice-on-a-card": advice,
        "advice-on-a-call": call_advice,
        "advice-in-a-match": match_advice,
        "advice-with-a-supposed-card": belot.advise(
            match_view, samples=6, seed=1, hands={"N": "9H"}, weighted=False
        ),
        "option-in-a-match": match_advice.options[-1],
        "explanation-of-a-card": advice.explain(advice.options[-1].move),
        "explanation-of-a-call": call_advice.explain(call_advice.options[-1].move),
        "review-in-a-match": belot.review(finished, seats="E", totals=(20, 28), samples=4, seed=1),
        "review-of-a-claim": belot.review(claimed, samples=4, seed=1),
        "claimed-round": claimed,
        "claimed-round-score": claimed.score,
        "view-of-a-claim": claimed.view("E"),
        "view-in-a-match": match_view,
        "view-of-a-kind": belot.View(
            "N",
            "AJ9.K.AT.87",
            calls=HEARTS,
            played="JD 7D AD QD",
            declarations={"W": "fifty"},
            rules=rules,
        ),
        "written-tally": belot.Tally(None, written=(10, 6), rules=rules),
        "team-tally": belot.Tally(hearts, tie, by_team=True, rules=rules),
        "joined-match": belot.Match(rules, totals=(4, 9)).add_written((10, 6)),
        "par": belot.par(DEAL, dealer="E", hanging=8, rules=rules),
        "table-of-two-strains": belot.table(DEAL, strains=some_strains, rules=rules),
        "tables-of-two-strains": belot.tables([DEAL, RICH_DEAL], strains=some_strains, rules=rules),
        "option": advice.options[-1],
        "review": review,
        "decision-on-a-call": review[0],
        "decision-on-a-card": review[3],
        "arena": belot.arena("heuristic", "random", matches=4, seed=1, rules=rules, threads=1),
    }


def matches():
    """A won match and an unfinished one, which between them need every tag of a record."""
    rules = belot.Rules("official", target=101)
    tags = {"Event": "Петък", "Note": 'two\n"lines" and a \\'}
    quiet = belot.Round(deal=RICH_DEAL, rules=rules, calls="AT pass pass pass", hanging=11)
    quiet = quiet.declare("S", "8H 9H TH").declare("N").withhold_belot("H")
    first = belot.Match(rules, totals=(40, 20), hanging=11).add(played_out(quiet).with_tags(tags))
    first = first.add_result(None).add_written((10, 6))
    first = first.add_written((0, 16), belot.Contract("S", "N"))
    while not first.is_over:
        first = first.add_result(belot.Contract("AT", "N", 4), (200, 58))

    claimed = belot.Round(deal=CLAIMED_DEAL, calls="NT pass pass pass", played="AS 9S QS 7S")
    second = belot.Match().add(claimed.claim("NS"))
    second = second.add(second.next_round(seed=1).call("pass pass pass pass"))
    second = second.add_result(belot.Contract("H", "E", 2), (81, 81))
    by_team = {"by_team": True, "dealer": second.dealer, "hanging": second.hanging}
    second = second.add(belot.Tally(belot.Contract("S", "N"), (252, 0), capot=True, **by_team))
    return [first, second]


def specimens():
    """Each value by a name that says what it is."""
    found = without_rules()
    for preset, rules in RULES.items():
        found |= {f"{preset}/{name}": value for name, value in under(rules).items()}
    return found
