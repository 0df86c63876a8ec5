//! Seeded positions to check the solver on.
//!
//! Ordinary deals seldom test a capot, a lost belot or a very long suit, so half of these are
//! lopsided, and the rule variants change from one to the next.

use std::iter::repeat_with;

use super::deals::fitting_deals;
use crate::game::card::{Card, Cards};
use crate::game::position::{Hands, Position};
use crate::game::rules::Rules;
use crate::game::seat::{BySeat, ByTeam, Seat, Team};
use crate::game::strain::Strain;
use crate::random::Random;
use crate::solver::{Scoring, ScoringRules};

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

/// An [`ending`] with declarations, and a way to write it.
pub fn ending_to_score(random: &mut Random, tricks: usize) -> (Position, Scoring) {
    to_score(random, |random, strain| ending(random, strain, tricks))
}

/// A position from `draw` with declarations, and a way to write it. Half are in all trumps with a
/// belot still in a hand.
pub fn to_score(
    random: &mut Random,
    draw: impl Fn(&mut Random, Strain) -> Position,
) -> (Position, Scoring) {
    let position = match Strain::ALL.get(random.below(12) as usize) {
        Some(&strain) => draw(random, strain),
        None => repeat_with(|| draw(random, Strain::AllTrumps))
            .find(|position| !position.pending_belots().is_empty())
            .expect("the draws never end"),
    };
    (with_any_declarations(random, position), scoring(random))
}

/// The position with some declarations. They often outweigh a capot, or bring the teams level.
fn with_any_declarations(random: &mut Random, position: Position) -> Position {
    let lead = position.points().margin();
    let level = 10 * ((lead.abs() + random.below(200) as i32) / 10);
    let points = match random.below(4) {
        0 => [0, 0],
        1 => [(); 2].map(|()| [0, 0, 20, 50, 100, 200][random.below(6) as usize]),
        2 => [350 * i32::from(lead < 0), 350 * i32::from(lead >= 0)],
        _ => [level * i32::from(lead < 0), level * i32::from(lead >= 0)],
    };
    position.with_declarations(ByTeam(points))
}

/// A way to write a deal: half are doubled, a third have totals, and the rule variants are random.
pub fn scoring(random: &mut Random) -> Scoring {
    let [fewer_rounds_up, contra_multiplies_capot, capot_cancels_contra, win_on_capot] =
        [(); 4].map(|()| random.below(2) == 0);
    let rules = ScoringRules {
        fewer_rounds_up,
        contra_multiplies_capot,
        capot_cancels_contra,
        win_on_capot,
        target: 151,
    };
    let totals = ByTeam([(); 2].map(|()| 155 - random.below(60).min(random.below(60)) as i32));
    Scoring {
        declarers: Team::ALL[random.below(2) as usize],
        multiplier: [1, 1, 2, 4][random.below(4) as usize],
        hanging: [0, 0, 0, 13][random.below(4) as usize],
        totals: (random.below(3) == 0).then_some(totals),
        rules,
    }
}

/// Every deal that differs from `position` only in how two seats share `open` of their cards.
pub fn neighbours(random: &mut Random, position: &Position, open: usize) -> Vec<Position> {
    let (hands, first) = (position.hands(), Seat::ALL[random.below(4) as usize]);
    let mut cards: Vec<_> = (hands[first] | hands[first.after(2)]).iter().collect();
    random.shuffle(&mut cards);
    let open: Cards = cards.into_iter().take(open).collect();
    let fixed = BySeat(hands.0.map(|hand| hand - open));
    let mut deals: Vec<_> = fitting_deals(fixed, BySeat([open; 4])).into_iter().collect();
    deals.sort_by_key(|hands| hands[first].0);
    let start = |hands| Position::new(hands, position.strain(), position.turn(), Rules::default());
    deals.into_iter().map(|hands| start(hands).expect("the hands share one pack")).collect()
}

/// A random legal card of an unfinished position.
pub fn any_card(random: &mut Random, position: &Position) -> Card {
    let legal = position.legal();
    legal.iter().nth(random.below(legal.len() as u64) as usize).expect("the index is in range")
}
