//! The conventions that the player follows, so that a human partner can read its moves.
//!
//! Without them, self-play gives bids and small cards meanings that no other player knows.

use crate::game::auction::Call;
use crate::game::card::{Card, Cards, Rank, Suit};
use crate::game::declaration::FOURS;
use crate::game::position::royal_pair;
use crate::game::public_state::PublicState;
use crate::game::strain::Strain;

/// Whether five cards hold what a partner would expect behind `call`.
pub fn is_natural(call: Call, hand: Cards) -> bool {
    let count = |rank: Rank| (hand & rank.cards()).len();
    let has_four = || FOURS.iter().any(|(rank, _)| hand.includes(rank.cards()));
    match call.strain() {
        None => true,
        Some(Strain::NoTrumps) => count(Rank::Ace) > 0,
        Some(Strain::AllTrumps) => count(Rank::Jack) > 0 || count(Rank::Nine) > 2 || has_four(),
        Some(Strain::Suit(suit)) => {
            let has = |rank| hand.contains(Card::new(suit, rank));
            let shortest = if has(Rank::Jack) || has(Rank::Nine) || has_four() {
                2
            } else if has(Rank::Ace) || hand.includes(royal_pair(suit)) {
                3
            } else {
                4
            };
            (hand & suit.cards()).len() >= shortest
        }
    }
}

/// The conventional equivalent of `card`: the top of a sequence of winners on lead, and otherwise
/// the lowest of equal cards.
pub fn conventional(state: &PublicState, hand: Cards, card: Card) -> Card {
    let above = above(state, card);
    let usual = if state.trick().cards.is_empty() && hand.includes(above) {
        (above | card).iter().max_by_key(|&top| state.strain().strength(top))
    } else {
        let up_to_it = Cards(u32::MAX >> (31 - card.index()));
        ((hand & up_to_it) - higher_equals(state, hand)).iter().last()
    };
    usual.unwrap_or(card)
}

/// The legal cards that the player chooses among: the conventional ones.
pub fn choices(state: &PublicState, hand: Cards) -> Cards {
    let (legal, _) = state.trick().legal(hand);
    let lowest = legal - higher_equals(state, hand);
    if !state.trick().cards.is_empty() {
        return lowest;
    }
    let (mut winners, mut tops) = (Cards::NONE, Cards::NONE);
    for card in hand.iter() {
        let above = above(state, card);
        winners.0 |= u32::from(hand.includes(above)) << card.index();
        tops.0 |= u32::from(above.is_empty()) << card.index();
    }
    (lowest - winners) | tops
}

/// The cards of `hand` that no other seat can beat in their own suit.
pub fn masters(state: &PublicState, hand: Cards) -> Cards {
    hand.iter().filter(|&card| hand.includes(above(state, card))).collect()
}

/// The cards with which the seat on turn would follow a convention of card play, or break one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Signals {
    pub followed: Cards,
    pub broken: Cards,
}

impl Signals {
    /// For the seat on turn, which holds `hand`.
    pub fn of(state: &PublicState, hand: Cards) -> Self {
        let Self { followed, broken } = match state.trick().cards.first() {
            None => Self::on_lead(state, hand),
            Some(lead) => Self::in_trick(state, hand, lead.suit()),
        };
        Self { followed: followed & hand, broken: (broken & hand) - followed }
    }

    /// 1 for a card that follows a convention, -1 for one that breaks one, and otherwise 0.
    pub fn sign(self, card: Card) -> f64 {
        f64::from(i8::from(self.followed.contains(card)) - i8::from(self.broken.contains(card)))
    }

    /// The declarer's partner leads trumps. Without a trump suit, a seat leads the suit that its
    /// partner bid or asked for. Nobody leads a loser in the suit of the partner's first discard.
    fn on_lead(state: &PublicState, hand: Cards) -> Self {
        let (seat, trumps) = (state.turn(), state.strain().ruffs());
        let (partner, asking) = (seat.after(2), asking_cards(state.strain()));
        let wanted = if trumps.is_empty() {
            let has_bid = |suit: &Suit| state.auction.made[partner][Call::of_suit(*suit) as usize];
            let asked = state.off_suit[partner] & asking;
            let shown = Suit::ALL.into_iter().filter(has_bid).fold(asked, |all, s| all | s.cards());
            (suits_of(shown) & state.possible[partner]) - hand
        } else if state.contract.declarer == partner && (state.leads[seat] & trumps).is_empty() {
            (trumps & (state.possible[seat.after(1)] | state.possible[seat.after(3)])) - hand
        } else {
            Cards::NONE
        };
        let denied = suits_of(state.first_discard[partner] - asking) & hand;
        let broken = if denied.is_empty() { denied } else { denied - masters(state, hand) };
        Self { followed: suits_of(wanted) - denied, broken }
    }

    /// Points go onto the partner's sure trick. A discard denies a master in its suit, except that
    /// an asking card promises one.
    fn in_trick(state: &PublicState, hand: Cards, led: Suit) -> Self {
        let (strain, trick, seat) = (state.strain(), state.trick(), state.turn());
        let is_void = (hand & led.cards()).is_empty();
        let is_sure = trick.winner() == seat.after(2)
            && (trick.cards.len() == 3
                || hand.includes(trick.beaters() & state.possible[seat.after(1)]));
        if !is_void && !is_sure {
            return Self::default();
        }
        let (masters, asking) = (masters(state, hand), asking_cards(strain));
        let discards = if is_void { hand - strain.ruffs() } else { Cards::NONE };
        let asks = discards & asking & suits_of(masters - asking);
        let broken = (discards & suits_of(masters)) - asks;
        let spare = hand - masters - strain.ruffs() - broken;
        let points: Cards = spare.iter().filter(|&card| is_rich(strain, card)).collect();
        Self { followed: if is_sure { asks | points } else { Cards::NONE }, broken }
    }
}

/// Whether a card is worth a ten or more.
fn is_rich(strain: Strain, card: Card) -> bool {
    strain.points(card) >= strain.points(Card::new(card.suit(), Rank::Ten))
}

/// The cards whose discard shows that the next card is a master, and asks for the suit.
fn asking_cards(strain: Strain) -> Cards {
    match strain {
        Strain::Suit(_) => Cards::NONE,
        Strain::NoTrumps => Rank::Ace.cards(),
        Strain::AllTrumps => Rank::Jack.cards(),
    }
}

/// Every card of the suits in which `cards` has any.
fn suits_of(cards: Cards) -> Cards {
    Cards(u32::from_le_bytes(cards.0.to_le_bytes().map(|holding| 0xFF * u8::from(holding != 0))))
}

/// The unplayed cards of its suit that beat `card`.
fn above(state: &PublicState, card: Card) -> Cards {
    (state.strain().beaters(card) & card.suit().cards()) - state.played()
}

/// The cards of `hand` that are exactly as good as a lower one: they have the same points, and no
/// card still in the game lies between them. Only sevens, eights and plain nines can be.
pub fn higher_equals(state: &PublicState, hand: Cards) -> Cards {
    let next_up = |cards: Cards| Cards(cards.0 << 1);
    let gone = state.played() - state.trick().cards.iter().copied().collect::<Cards>();
    let eights = next_up(hand & Rank::Seven.cards());
    let nines = next_up((hand & Rank::Eight.cards()) | (eights & gone));
    hand & (eights | (nines - state.strain().trumps()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::auction::Contract;
    use crate::game::card::{parse, set};
    use crate::game::rules::Rules;
    use crate::game::seat::Seat;
    use crate::hidden::rollout::{Layout, Play, RoundConfig};
    use crate::random::Random;
    use crate::testing::players::no_calls;

    #[test]
    fn a_natural_bid_has_the_cards_that_it_promises() {
        for (hand, expected) in [
            ("KC 8C 7C 8H 7D", &[][..]),
            ("JC 7C AH 8H 7D", &[Call::Clubs, Call::NoTrumps, Call::AllTrumps]),
            ("KS QS 7S 9H 7D", &[Call::Spades]),
            ("9C 9D 9H 9S 7D", &[Call::Diamonds, Call::AllTrumps]),
        ] {
            let bids = Call::ALL.into_iter().filter(|call| call.strain().is_some());
            let natural: Vec<_> = bids.filter(|&bid| is_natural(bid, set(hand))).collect();
            assert_eq!(natural, expected, "{hand}");
        }
    }

    #[test]
    fn convention_leads_the_top_winner_and_plays_the_lowest_equal() {
        for (played, hand, expected) in [
            ("", "AS TS KS 7S 8S TH KH", "AS 7S TH KH"),
            ("QS", "AS TS 9S 8S", "AS TS 8S"),
            ("8S", "9S 7S", "9S 7S"),
            ("8S AS QS KS JS", "9S 7S", "7S"),
        ] {
            let contract =
                Contract { strain: Strain::NoTrumps, declarer: Seat::South, doublings: 0 };
            let mut state = PublicState::new(contract, no_calls(), Rules::default());
            parse(played).into_iter().for_each(|card| state.play(card, false));
            assert_eq!(choices(&state, set(hand)), set(expected), "{hand} after {played}");
        }
    }

    #[test]
    fn the_choices_are_the_conventional_legal_cards() {
        let (config, mut spared) = (RoundConfig::default(), 0);
        for (stream, strain) in (0..300).zip(Strain::ALL.into_iter().cycle()) {
            let mut random = Random::new(1, stream);
            let layout = Layout::random(&mut random, config.rules);
            let contract = Contract { strain, declarer: Seat::South, doublings: 0 };
            let state = PublicState::new(contract, no_calls(), config.rules);
            let mut play = Play::resume(state, &layout, &config);
            while !play.state().ledger.is_over() {
                let (state, hand) = (play.state(), play.hand(play.state().turn()));
                let (legal, _) = state.trick().legal(hand);
                let usual: Cards =
                    legal.iter().map(|card| conventional(state, hand, card)).collect();
                assert_eq!(choices(state, hand), usual, "{hand:?} in {state:?}");
                spared += legal.len() - usual.len();
                play.push(legal.iter().nth(random.below(legal.len() as u64) as usize).unwrap());
            }
        }
        assert!(spared > 500);
    }
}
