"""A round: its hands, auction, tricks and score."""

from belot.cards.card import symbol
from belot.display.auctions import auction_grid, auction_rows, auction_status, contract_json
from belot.display.html import Html, beside, compass, element, figure, lines, muted, strong
from belot.display.json import attributes
from belot.display.positions import standing_html, table_top
from belot.display.scores import itemised_html, score_text
from belot.display.text import columns, hands_diagram, paragraphs, tag_lines
from belot.display.tricks import announcements_text, tricks_grid, tricks_text
from belot.game.match import was_capot
from belot.game.round import Round, before_play, round_setup
from belot.game.round_score import POINT_SOURCES, RoundScore
from belot.game.tally import Tally
from belot.rules.play import Trick
from belot.rules.presets import Rules


def round_heading(round: Round) -> str:
    """The dealer, any unusual terms, the contract and whose turn it is."""
    parts = [f"Dealer {round.dealer.name}."]
    if round.rules != Rules():
        parts.append(f"Rules: {round.rules}.")
    if round.hanging:
        parts.append(f"Hanging: {round.hanging}.")
    parts.append(auction_status(round.auction))
    if round.turn is not None and not round.is_bidding:
        parts.append(f"{round.turn.name} to {'play' if len(round.played) % 4 else 'lead'}.")
    if team := round.claimed_by:
        parts.append(f"{team.name} claimed the rest in trick {len(round.played) // 4 + 1}.")
    return " ".join(parts)


def played_tricks(round: Round) -> tuple[Trick, ...]:
    """The tricks as far as they were played, without those that were claimed."""
    position = before_play(round).play(round.played).position
    return position.tricks if position else ()


def round_text(round: Round) -> str:
    """The hands as dealt so far, the auction, the tricks and the score."""
    position, score = round.position, round.score
    return paragraphs(
        "\n".join([*tag_lines(round.tags), round_heading(round)]),
        hands_diagram(round_setup(round).fives if position is None else round.deal.masks),
        columns(auction_rows(round.auction), "<<<<"),
        tricks_text(played_tricks(round)),
        score_text(score) if score else announcements_text(position) if position else "",
    )


def round_html(round: Round) -> Html:
    """The hands as dealt so far, the auction, the tricks and the score."""
    position, score = round.position, round.score
    result = itemised_html(score) if score else standing_html(position) if position else ""
    return figure(
        round_title(round),
        beside(round_table_top(round), auction_grid(round.auction)),
        beside(tricks_grid(played_tricks(round)), result),
    )


def round_title(round: Round) -> Html:
    """A round's tags and heading."""
    return lines([*map(muted, tag_lines(round.tags)), strong(round_heading(round))])


def round_table_top(round: Round) -> Html:
    """A round's hands: the cards left while it is in play, and otherwise those dealt."""
    position, contract = round.position, round.contract
    if position is not None and not position.is_over:
        return table_top(position)
    if contract is None:
        return compass(round_setup(round).fives, notes={round.dealer: "dealer"})
    notes = {round.dealer: "dealer", contract.declarer: "declarer"}
    strain = element("span", symbol(contract.strain), style="font-size:30px")
    return compass(round.deal.masks, centre=strain, notes=notes)


def round_json(round: Round | Tally) -> dict[str, object]:
    """A round's line on the score sheet. It gives away no card."""
    score, points, items = round.score, round.points if isinstance(round, Tally) else None, None
    if isinstance(score, RoundScore):
        points, items = (
            score.points,
            attributes(score, f"{' '.join(POINT_SOURCES)} rounded collected"),
        )
    result = {"points": points, "capot": was_capot(round), "items": items}
    heading = attributes(round, "dealer contract")
    if isinstance(round, Tally) and round.contract and round.by_team:
        heading["contract"] = contract_json(round.contract) | {"declarer": round.declarer}
    return heading | result | attributes(round, "score tags")
