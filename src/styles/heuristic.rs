//! Card play by rules of thumb and a memory of the cards, with no search.
//!
//! These are the cards of the `heuristic` bot. It is the baseline for the other bots, so its
//! choices must never change.

use crate::game::auction::Call;
use crate::game::card::{Card, Cards, Suit};
use crate::game::position::Hands;
use crate::game::public_state::PublicState;
use crate::game::seat::{BySeat, Seat};
use crate::game::strain::Strain;

// In card points: a later trick beyond the card that wins it, the lead, and a card not yet played.
const TRICK_VALUE: i32 = 12;
const LEAD_VALUE: i32 = 8;
const CARD_VALUE: i32 = 3;
const SAFE_CHANCE: f64 = 0.6;
/// The chance that a card takes a trick, by the number of stronger cards that are out.
const CHANCES: [f64; 4] = [0.9, 0.55, 0.25, 0.1];
const TRUMP_CHANCES: [f64; 4] = [1.0, 0.85, 0.7, 0.6];
const SMALL_TRUMP_CHANCE: f64 = 0.4;
const LONG_CARD_CHANCE: f64 = 0.3;
/// The chance that a side suit is not ruffed, by how many of its cards the others have left.
const NO_RUFF_CHANCES: [f64; 9] = [0.2, 0.25, 0.35, 0.5, 0.65, 0.75, 0.85, 0.9, 0.9];

/// The card of the seat on turn, which holds `hand`.
pub fn card(state: &PublicState, hand: Cards) -> Card {
    let possible = |seat| if seat == state.turn() { hand } else { state.possible[seat] - hand };
    card_given(state, BySeat(Seat::ALL.map(possible)))
}

/// The same, given the cards that each seat may hold. For the seat on turn that is its hand.
pub fn card_given(state: &PublicState, possible: Hands) -> Card {
    let (seat, strain) = (state.turn(), state.strain());
    let theirs = possible[seat.after(1)] | possible[seat.after(3)];
    let suits_bid = |made: [bool; Call::ALL.len()]| {
        Cards(u32::from_le_bytes(Suit::ALL.map(|suit| 0xFF * u8::from(made[suit as usize]))))
    };
    let turn = Turn {
        state,
        strain,
        seat,
        partner: seat.after(2),
        possible,
        hand: possible[seat],
        trumps: strain.ruffs(),
        theirs,
        out: theirs | possible[seat.after(2)],
        bid: BySeat(state.auction.made.0.map(suits_bid)),
    };
    if state.trick().cards.is_empty() { turn.lead() } else { turn.follow() }
}

struct Turn<'a> {
    state: &'a PublicState,
    strain: Strain,
    seat: Seat,
    partner: Seat,
    possible: Hands,
    hand: Cards,
    trumps: Cards,
    /// The cards that the opponents may hold.
    theirs: Cards,
    /// The cards that any other seat may hold.
    out: Cards,
    /// For each seat, all the cards of the suits that it has bid.
    bid: Hands,
}

/// The first of the cards with the highest key.
fn first_best<Key: PartialOrd>(cards: Cards, key: impl Fn(Card) -> Key) -> Option<Card> {
    let keyed = cards.iter().map(|card| (card, key(card)));
    keyed.reduce(|best, next| if next.1 > best.1 { next } else { best }).map(|(card, _)| card)
}

fn suit_of(card: Card) -> Cards {
    card.suit().cards()
}

fn share_any(one: Cards, other: Cards) -> bool {
    !(one & other).is_empty()
}

impl Turn<'_> {
    /// The card with the highest expected gain in this trick, less its later value.
    fn follow(&self) -> Card {
        let trick = self.state.trick();
        let stake = trick.points() + LEAD_VALUE + CARD_VALUE * (3 - trick.cards.len() as i32);
        let merit = |card| {
            let points = f64::from(stake + self.strain.points(card));
            let gain = (2.0 * self.chance_of_trick(card) - 1.0) * points;
            (gain - self.later_value(card), self.above(card).len())
        };
        first_best(trick.legal(self.hand).0, merit).expect("the seat has a card")
    }

    /// The card of the first rule that applies, or else the safest exit.
    fn lead(&self) -> Card {
        let by_rule = if self.trumps.is_empty() {
            self.run_suit().or_else(|| self.set_up()).or_else(|| self.cash_master())
        } else {
            self.draw_trumps().or_else(|| self.cash_master()).or_else(|| self.give_ruff())
        };
        (by_rule.or_else(|| first_best(self.hand, |card| self.exit_merit(card))))
            .expect("the seat has a card")
    }

    /// Declarers draw trumps. Defenders do so only with the master and at least as many.
    fn draw_trumps(&self) -> Option<Card> {
        let (trumps, against) = (self.hand & self.trumps, (self.theirs & self.trumps).len());
        let (top, declarer) = (self.strongest(trumps)?, self.state.contract.declarer);
        if against == 0 {
            return None;
        }
        if self.stronger(top) == 0 {
            return (declarer.team() == self.seat.team() || trumps.len() >= against).then_some(top);
        }
        let is_first_round = !self.state.leads.0.iter().any(|&led| share_any(led, self.trumps));
        let leads_low = (declarer == self.seat && trumps.len() >= 3 && against >= 2)
            || (declarer == self.partner && is_first_round);
        self.weakest(trumps).filter(|_| leads_low)
    }

    /// The side master that is least likely to be ruffed, then the one in the longest suit.
    fn cash_master(&self) -> Option<Card> {
        let order = |card| {
            let length = (self.hand & suit_of(card)).len();
            (self.chance_to_hold(card), length, self.strain.points(card))
        };
        first_best(self.with_stronger(self.hand - self.trumps, 0), order)
            .filter(|&card| self.chance_to_hold(card) >= SAFE_CHANCE)
    }

    /// A suit that the partner is void in, if the partner probably has trumps.
    fn give_ruff(&self) -> Option<Card> {
        if self.holds_any(self.partner, self.trumps) < SAFE_CHANCE {
            return None;
        }
        (Suit::ALL.map(Suit::cards).into_iter())
            .filter(|&suit| share_any(self.possible[self.seat.after(3)], suit))
            .filter(|&suit| !share_any(self.possible[self.partner], suit))
            .find_map(|suit| self.weakest((self.hand & suit) - self.trumps))
    }

    /// The top of a suit with two masters, or with one if it is long or nearly played out.
    fn run_suit(&self) -> Option<Card> {
        self.longest_first().into_iter().find_map(|cards| {
            let (top, masters) = (self.strongest(cards)?, self.with_stronger(cards, 0).len());
            let is_long = cards.len() >= 4 || (self.theirs & suit_of(top)).len() <= 1;
            (masters >= 2 || (masters == 1 && is_long)).then_some(top)
        })
    }

    /// A card that drives out a suit's only stopper, unless the hand is nearly over.
    fn set_up(&self) -> Option<Card> {
        self.longest_first().into_iter().find_map(|cards| {
            let is_one_short = self.stronger(self.strongest(cards)?) == 1;
            (is_one_short && cards.len() >= 2 && self.hand.len() > 3).then_some(())?;
            let equals = self.with_stronger(cards, 1);
            self.weakest(if equals.len() >= 2 { equals } else { cards })
        })
    }

    /// The expected gain of a lead, with bonuses for the suits that help the partner.
    fn exit_merit(&self, card: Card) -> f64 {
        let (suit, holds) = (suit_of(card), self.chance_to_hold(card));
        let master = self.strongest((self.out | self.hand) & suit).unwrap_or(card);
        let ours = holds + (1.0 - holds) * self.holds_any(self.partner, master.into());
        let points = f64::from(self.strain.points(card) + TRICK_VALUE);
        let holding = self.hand & suit;
        let top = self.strongest(holding).unwrap_or(card);
        let may_ruff = share_any(self.hand, self.trumps - suit) && share_any(self.out, suit);
        let bonuses = [
            // A guarded second-best card does better when another seat leads its suit.
            (holding.len() > 1 && self.stronger(top) == 1, -2.0),
            (holding.len() == 1 && may_ruff, 3.0),
            (share_any(suit, self.trumps), -8.0),
            (share_any(self.state.leads[self.partner], suit), 3.0),
            (share_any(self.state.off_suit[self.partner], suit), -5.0),
        ];
        let merit = (2.0 * ours - 1.0) * points - self.later_value(card);
        bonuses.iter().filter(|(applies, _)| *applies).fold(merit, |sum, (_, bonus)| sum + bonus)
    }

    fn longest_first(&self) -> [Cards; 4] {
        let mut holdings = Suit::ALL.map(|suit| self.hand & suit.cards());
        holdings.sort_by_key(|cards| std::cmp::Reverse(cards.len()));
        holdings
    }

    fn strongest(&self, cards: Cards) -> Option<Card> {
        cards.iter().max_by_key(|&card| self.strain.strength(card))
    }

    fn weakest(&self, cards: Cards) -> Option<Card> {
        cards.iter().min_by_key(|&card| self.strain.strength(card))
    }

    fn above(&self, card: Card) -> Cards {
        self.strain.beaters(card) & suit_of(card)
    }

    /// How many stronger cards of the suit the other seats hold. For a master it is 0.
    fn stronger(&self, card: Card) -> usize {
        (self.above(card) & self.out).len()
    }

    fn with_stronger(&self, cards: Cards, count: usize) -> Cards {
        cards.iter().filter(|&card| self.stronger(card) == count).collect()
    }

    /// The chance that neither opponent can beat a lead.
    fn chance_to_hold(&self, card: Card) -> f64 {
        let holds = |turns| 1.0 - self.can_beat(self.seat.after(turns), card, suit_of(card));
        holds(1) * holds(3)
    }

    /// The chance that the team takes the trick after following with this card.
    fn chance_of_trick(&self, card: Card) -> f64 {
        let trick = self.state.trick();
        let (led, wins) = (suit_of(trick.cards[0]), trick.beaters().contains(card));
        let best = trick.best().filter(|_| !wins).unwrap_or(card);
        let is_ours = wins || trick.winner() == self.partner;
        if trick.cards.len() == 3 {
            return f64::from(is_ours);
        }
        let holds = 1.0 - self.can_beat(self.seat.after(1), best, led);
        if trick.cards.len() == 2 {
            return holds * f64::from(is_ours);
        }
        let partner_can = self.can_beat(self.partner, best, led);
        // When both of the last two seats can beat the card, either may have the stronger one.
        let share =
            if (self.strain.beaters(best) & self.out & led).len() == 1 { 0.15 } else { 0.5 };
        holds * if is_ours { 1.0 } else { partner_can } + (1.0 - holds) * partner_can * share
    }

    /// The chance that a seat can beat `card`, by following to the suit `led` or by ruffing.
    fn can_beat(&self, seat: Seat, card: Card, led: Cards) -> f64 {
        let winners = self.strain.beaters(card);
        let by_following = self.holds_any(seat, winners & led);
        if (winners - led).is_empty() {
            return by_following;
        }
        by_following + (1.0 - self.holds_any(seat, led)) * self.holds_any(seat, winners - led)
    }

    /// The chance that a seat holds one of the cards. A bidder is likelier to hold its suit.
    fn holds_any(&self, seat: Seat, cards: Cards) -> f64 {
        let mut holds_none = 1.0;
        for card in (cards & self.possible[seat]).iter() {
            let weight = |seat| {
                u8::from(self.possible[seat].contains(card))
                    * (1 + 2 * u8::from(self.bid[seat].contains(card)))
            };
            let total: u8 = Seat::ALL.into_iter().map(weight).sum();
            holds_none *= 1.0 - f64::from(weight(seat)) / f64::from(total);
        }
        1.0 - holds_none
    }

    /// How many fewer points the hand can expect later without this card.
    fn later_value(&self, card: Card) -> f64 {
        let suit = suit_of(card);
        self.suit_value(self.hand & suit, suit) - self.suit_value((self.hand & suit) - card, suit)
    }

    /// The points that one suit of a hand can expect to take.
    fn suit_value(&self, holding: Cards, suit: Cards) -> f64 {
        let (out, may_be_ruffed) =
            ((self.out & suit).len(), share_any(self.theirs, self.trumps - suit));
        let (mut left, mut total) = (holding, 0.0);
        while let Some(card) = self.strongest(left) {
            let (place, stronger) = (holding.len() - left.len(), self.stronger(card));
            let is_guarded = stronger < left.len().min(CHANCES.len());
            let chance = if share_any(suit, self.trumps) {
                if is_guarded { TRUMP_CHANCES[stronger] } else { SMALL_TRUMP_CHANCE }
            } else {
                let by_rank = if is_guarded { CHANCES[stronger] } else { 0.0 };
                let chance = if 2 * place >= out { by_rank.max(LONG_CARD_CHANCE) } else { by_rank };
                match (may_be_ruffed, out) {
                    (true, _) => {
                        chance * NO_RUFF_CHANCES[out.saturating_sub(3 * (place + stronger))]
                    }
                    // Nobody else can lead the suit.
                    (false, 0) => chance * CHANCES[1],
                    (false, _) => chance,
                }
            };
            total += chance * f64::from(self.strain.points(card) + TRICK_VALUE);
            left -= card;
        }
        total
    }
}
