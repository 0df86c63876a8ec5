//! Runs and fours of a kind: what a hand declares, and whose declarations score.

use std::cmp::Reverse;

use crate::game::card::{Cards, Rank};
use crate::game::position::Hands;
use crate::game::rules::Rules;
use crate::game::seat::{ByTeam, Points, Seat, Team};
use crate::game::strain::Strain;

/// The ranks that make a four, weakest first, each with its points.
const FOURS: [(Rank, i32); 6] = [
    (Rank::Queen, 100),
    (Rank::King, 100),
    (Rank::Ten, 100),
    (Rank::Ace, 100),
    (Rank::Nine, 150),
    (Rank::Jack, 200),
];

/// A run or a four of a kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Declaration {
    cards: Cards,
    kind: Kind,
}

/// Ordered by strength: any four beats any run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Run { length: usize, top: Rank },
    Four { place: usize },
}

impl Declaration {
    /// The declaration that is exactly `cards`, if they make one.
    pub fn new(cards: Cards) -> Option<Self> {
        if let Some(place) = FOURS.iter().position(|(rank, _)| rank.cards() == cards) {
            return Some(Self { cards, kind: Kind::Four { place } });
        }
        let top = cards.iter().last()?;
        let kind = Kind::Run { length: cards.len(), top: top.rank() };
        (cards.len() >= 3 && lowest_run(cards) == Some(cards)).then_some(Self { cards, kind })
    }

    /// The cards declared.
    pub fn cards(self) -> Cards {
        self.cards
    }

    /// What the declaration is worth if it stands.
    pub fn points(self) -> i32 {
        match self.kind {
            Kind::Run { length: 3, .. } => 20,
            Kind::Run { length: 4, .. } => 50,
            Kind::Run { .. } => 100,
            Kind::Four { place } => FOURS[place].1,
        }
    }

    fn strength(self, rules: Rules) -> Kind {
        match self.kind {
            Kind::Run { length, top } if !rules.longer_hundred_wins => {
                Kind::Run { length: length.min(5), top }
            }
            kind => kind,
        }
    }

    /// Declarations compete only with those of the same contest.
    fn contest(self, rules: Rules) -> bool {
        !rules.fours_cancel_runs && matches!(self.kind, Kind::Four { .. })
    }
}

/// The lowest card and those that follow it in its suit without a gap.
fn lowest_run(cards: Cards) -> Option<Cards> {
    let lowest = cards.iter().next()?;
    let carried = cards.0.wrapping_add(Cards::from(lowest).0);
    Some(Cards(cards.0 & !carried) & lowest.suit().cards())
}

/// The given fours and every run among the other cards of `hand`, strongest first.
fn with_fours(hand: Cards, fours: &[Declaration], rules: Rules) -> Vec<Declaration> {
    let mut declarations = fours.to_vec();
    let mut left = fours.iter().fold(hand, |left, four| left - four.cards);
    while let Some(run) = lowest_run(left) {
        declarations.extend(Declaration::new(run));
        left -= run;
    }
    declarations.sort_by_key(|declaration| Reverse(declaration.strength(rules)));
    declarations
}

/// What a hand declares by default, strongest first: the most points, then the stronger set.
pub fn best_declarations(hand: Cards, rules: Rules) -> Vec<Declaration> {
    let fours: Vec<_> = (FOURS.iter().map(|(rank, _)| rank.cards()))
        .filter(|&four| hand.includes(four))
        .filter_map(Declaration::new)
        .collect();
    // Two fours fill a hand and leave no run, so the only choice is between all fours and none.
    let choices = [with_fours(hand, &[], rules), with_fours(hand, &fours, rules)];
    choices
        .into_iter()
        .max_by_key(|set| (total(set), set.first().map(|best| best.strength(rules))))
        .unwrap_or_default()
}

/// Of each team's declarations, those that score.
pub fn settle(declared: &ByTeam<Vec<Declaration>>, rules: Rules) -> ByTeam<Vec<Declaration>> {
    let best = |team: Team, contest: bool| {
        (declared[team].iter())
            .filter(|declaration| declaration.contest(rules) == contest)
            .map(|declaration| declaration.strength(rules))
            .max()
    };
    ByTeam(Team::ALL.map(|team| {
        let wins = |contest| best(team, contest) > best(team.other(), contest);
        (declared[team].iter().copied())
            .filter(|declaration| wins(declaration.contest(rules)))
            .collect()
    }))
}

/// The points for runs and fours when every seat declares all that it can.
pub fn declared_points(hands: Hands, strain: Strain, rules: Rules) -> Points {
    let mut declared = ByTeam::<Vec<_>>::default();
    if strain != Strain::NoTrumps {
        for seat in Seat::ALL {
            declared[seat.team()].extend(best_declarations(hands[seat], rules));
        }
    }
    ByTeam(settle(&declared, rules).0.map(|set| total(&set)))
}

fn total(declarations: &[Declaration]) -> i32 {
    declarations.iter().map(|declaration| declaration.points()).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::card::set;

    #[test]
    fn a_card_serves_in_one_declaration() {
        for (hand, expected) in [
            ("KC KD KH KS QD AD 7C 8S", vec!["KC KD KH KS"]),
            ("QC QD QH QS JS TS 9S 8S", vec!["QC QD QH QS", "JS TS 9S 8S"]),
            ("TC TD TH TS 8S 9S JS QS", vec!["TC TD TH TS"]),
            ("7S 8S 9S TS JS QS KS AS", vec!["7S 8S 9S TS JS QS KS AS"]),
            ("7C 7D 7H 7S KC AC 8H QS", vec![]),
        ] {
            let found = best_declarations(set(hand), Rules::default());
            let found: Vec<_> = found.into_iter().map(Declaration::cards).collect();
            assert_eq!(found, expected.into_iter().map(set).collect::<Vec<_>>(), "{hand}");
        }
    }

    #[test]
    fn other_sets_of_cards_are_no_declaration() {
        for cards in ["", "7S 8S", "7S 8S TS", "KC AC 7D", "8C 8D 8H 8S"] {
            assert_eq!(Declaration::new(set(cards)), None, "{cards}");
        }
    }
}
