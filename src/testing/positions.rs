//! Seeded positions to check the solver on.
//!
//! Ordinary deals seldom test a capot, a lost belot or a very long suit, so half of these are
//! lopsided, and the rule variants change from one to the next.

use crate::game::card::{Card, Cards};
use crate::game::position::{Hands, Position};
use crate::game::rules::Rules;
use crate::game::seat::{BySeat, Seat, Team};
use crate::game::strain::Strain;
use crate::random::Random;

/// Four hands of `size` cards: random, or with strength on one side, or with long suits.
pub fn hands(random: &mut Random, strain: Strain, size: usize) -> Hands {
    let mut pack: Vec<_> = Cards::ALL.iter().collect();
    random.shuffle(&mut pack);
    pack.truncate(4 * size);
    let noise = 1 + random.below(12);
    let seats = match random.below(4) {
        0 => {
            let strength =
                |card| strain.strength(card) + 3 * u8::from(strain.ruffs().contains(card));
            pack.sort_by_cached_key(|&card| u64::from(strength(card)) + random.below(noise));
            random.shuffle(&mut pack[..2 * size]);
            random.shuffle(&mut pack[2 * size..]);
            [0, 2, 1, 3]
        }
        1 => {
            pack.sort_by_cached_key(|card| 3 * card.suit() as u64 + random.below(noise));
            [0, 1, 2, 3]
        }
        _ => [0, 1, 2, 3],
    };
    let mut hands = seats.map(|seat| pack[seat * size..][..size].iter().copied().collect());
    hands.rotate_left(random.below(4) as usize);
    BySeat(hands)
}

/// A whole deal before its first card.
pub fn whole_deal(random: &mut Random, strain: Strain) -> Position {
    let rules = Rules {
        last_trick: if random.below(4) == 0 { 0 } else { 10 },
        no_trumps_doubles_capot: random.below(2) == 0,
        ..Rules::default()
    };
    let leader = Seat::ALL[random.below(4) as usize];
    Position::new(hands(random, strain, 8), strain, leader, rules)
        .expect("the hands share one pack")
}

/// A deal played on until at most `tricks` are left, to any turn of a trick. Where a few tries
/// can manage it, the play keeps a capot open, or else a belot.
pub fn ending(random: &mut Random, strain: Strain, tricks: usize) -> Position {
    let mut position = whole_deal(random, strain);
    // The later of two draws would favour the trivial endings, so take the earlier.
    let turn = random.below(4 * tricks as u64).min(random.below(4 * tricks as u64));
    let length = 32 - 4 * tricks + turn as usize;
    let tries = if random.below(2) == 0 { 1 } else { 12 };
    let interest = |position: &Position| {
        (Team::ALL.iter().any(|&team| position.may_capot(team)), position.pending_belots().len())
    };
    while position.played().len() < length {
        let cards = 4.min(length - position.played().len());
        let play_on = |_| (0..cards).fold(position, |now, _| now.after(any_card(random, &now)));
        position = (0..tries).map(play_on).max_by_key(interest).unwrap_or(position);
    }
    position
}

/// A random legal card of an unfinished position.
pub fn any_card(random: &mut Random, position: &Position) -> Card {
    let legal = position.legal();
    legal.iter().nth(random.below(legal.len() as u64) as usize).expect("the index is in range")
}
