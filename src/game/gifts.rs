//! Gifts: cards that give a trick more points, or take fewer from it, than an equal card would.

use crate::game::card::{Card, Cards};
use crate::game::position::royal_pair;
use crate::game::public_state::PublicState;
use crate::game::seat::Team;

/// The team that takes the trick if the seat on turn plays `card`, however the unseen cards lie.
pub fn sure_winner(state: &PublicState, hand: Cards, card: Card) -> Option<Team> {
    let (trick, seat) = (state.trick(), state.turn());
    let standing = trick.best().filter(|_| !trick.beaters().contains(card));
    let team = if standing.is_some() { trick.winner().team() } else { seat.team() };
    let beaters = state.strain().beaters(standing.unwrap_or(card)) - hand;
    (1..4 - trick.cards.len())
        .map(|turns| seat.after(turns))
        .all(|later| later.team() == team || (state.possible[later] & beaters).is_empty())
        .then_some(team)
}

/// If `card` is a gift, the card to play in its place.
///
/// Of two cards with no live card between them, the poorer belongs in a trick that is surely lost,
/// and the richer in one that is surely won. Either leaves a hand of the same strength, so the
/// other can at best win back the difference. The exception is a belot that the choice could lose.
pub fn better_equal(state: &PublicState, hand: Cards, card: Card) -> Option<Card> {
    let (strain, trick) = (state.strain(), state.trick());
    let sign = if sure_winner(state, hand, card)? == state.turn().team() { 1 } else { -1 };
    let live = card.suit().cards() - state.played() - hand;
    let pair = royal_pair(card.suit());
    // Only in all trumps can a belot be lost: by discarding its first card, now or later.
    let is_at_stake = strain.trumps() == Cards::ALL && hand.includes(pair);
    let belot = |one| i32::from(pair.contains(one)) * if trick.may_announce(one) { 1 } else { -1 };
    (trick.legal(hand).0 & card.suit().cards())
        .iter()
        .filter(|&other| strain.beaters(other) & live == strain.beaters(card) & live)
        .filter(|&other| trick.beaters().contains(other) == trick.beaters().contains(card))
        .filter(|&other| !is_at_stake || belot(other) >= belot(card))
        .filter(|&other| sign * strain.points(other) > sign * strain.points(card))
        .max_by_key(|&other| sign * i32::from(strain.strength(other)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::auction::Contract;
    use crate::game::seat::Seat;
    use crate::game::strain::Strain;
    use crate::hidden::rollout::{Layout, Play, RoundConfig};
    use crate::random::Random;
    use crate::solver::Solver;
    use crate::testing::players::no_calls;

    #[test]
    fn a_gift_never_has_the_better_margin() {
        let (config, mut solver, mut gifts) = (RoundConfig::default(), Solver::default(), 0);
        let strains = [Strain::ALL[0], Strain::NoTrumps, Strain::AllTrumps, Strain::AllTrumps];
        for (stream, strain) in (0..2000).zip(strains.into_iter().cycle()) {
            let mut random = Random::new(1, stream);
            let layout = Layout::random(&mut random, config.rules);
            let contract = Contract { strain, declarer: Seat::South, doublings: 0 };
            let state = PublicState::new(contract, no_calls(), config.rules);
            let mut play = Play::resume(state, &layout, &config);
            while !play.state().ledger.is_over() {
                let (position, seat) = (play.position(), play.state().turn());
                for card in position.legal().iter() {
                    if let Some(better) = better_equal(play.state(), play.hand(seat), card) {
                        let [gift, kept] =
                            [card, better].map(|c| solver.margin(&position.after(c)));
                        assert!(seat.team().sign() * (kept - gift) >= 0, "{card:?} {position:?}");
                        gifts += 1;
                    }
                }
                let legal = position.legal();
                play.push(legal.iter().nth(random.below(legal.len() as u64) as usize).unwrap());
            }
        }
        assert!(gifts > 2000);
    }
}
