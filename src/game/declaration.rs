//! Runs and fours of a kind: what a hand declares, and whose declarations score.

use std::cmp::Reverse;

use crate::game::card::{Cards, Rank, Suit};
use crate::game::position::Hands;
use crate::game::rules::Rules;
use crate::game::seat::{BySeat, ByTeam, Points, Seat, Team};
use crate::game::strain::Strain;

/// The ranks that make a four, weakest first, each with its kind.
pub const FOURS: [(Rank, Kind); 6] = [
    (Rank::Queen, Kind::Four),
    (Rank::King, Kind::Four),
    (Rank::Ten, Kind::Four),
    (Rank::Ace, Kind::Four),
    (Rank::Nine, Kind::FourNines),
    (Rank::Jack, Kind::FourJacks),
];

/// A run or a four of a kind.
///
/// ```
/// use belot::game::card::{Cards, Rank, Suit};
/// use belot::game::declaration::{Declaration, Kind};
///
/// let run = Declaration::new(Cards::of_holding(Suit::Spades, 0b1111)).unwrap();
/// assert_eq!((run.kind(), run.points()), (Kind::Fifty, 50));
/// assert_eq!(Declaration::new(Rank::Jack.cards()).unwrap().points(), 200);
/// assert_eq!(Declaration::new(Rank::Seven.cards()), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Declaration {
    cards: Cards,
    strength: Strength,
}

/// What a seat calls a declaration before it shows the cards, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum Kind {
    Tierce,
    Fifty,
    Hundred,
    Four,
    FourNines,
    FourJacks,
}

impl Kind {
    /// Every kind, weakest first.
    pub const ALL: [Self; 6] =
        [Self::Tierce, Self::Fifty, Self::Hundred, Self::Four, Self::FourNines, Self::FourJacks];

    /// What a declaration of this kind is worth if it stands.
    pub fn points(self) -> i32 {
        match self {
            Self::Tierce => 20,
            Self::Fifty => 50,
            Self::Hundred | Self::Four => 100,
            Self::FourNines => 150,
            Self::FourJacks => 200,
        }
    }

    /// Whether this is four of a kind, not a run.
    pub fn is_four(self) -> bool {
        self >= Self::Four
    }

    /// Declarations compete only with those of the same contest.
    pub fn contest(self, rules: Rules) -> bool {
        !rules.fours_cancel_runs && self.is_four()
    }
}

/// Ordered by strength: any four beats any run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum Strength {
    Run { length: usize, top: Rank },
    Four { place: usize },
}

impl Declaration {
    /// The declaration that is exactly `cards`, if they make one.
    pub fn new(cards: Cards) -> Option<Self> {
        if let Some(place) = FOURS.iter().position(|(rank, _)| rank.cards() == cards) {
            return Some(Self { cards, strength: Strength::Four { place } });
        }
        let top = cards.iter().last()?;
        let strength = Strength::Run { length: cards.len(), top: top.rank() };
        (cards.len() >= 3 && lowest_run(cards) == Some(cards)).then_some(Self { cards, strength })
    }

    /// The cards declared.
    pub fn cards(self) -> Cards {
        self.cards
    }

    /// What the seat calls it.
    pub fn kind(self) -> Kind {
        match self.strength {
            Strength::Run { length: 3, .. } => Kind::Tierce,
            Strength::Run { length: 4, .. } => Kind::Fifty,
            Strength::Run { .. } => Kind::Hundred,
            Strength::Four { place } => FOURS[place].1,
        }
    }

    /// What the declaration is worth if it stands.
    pub fn points(self) -> i32 {
        self.kind().points()
    }

    /// Its place in a contest.
    pub fn strength(self, rules: Rules) -> Strength {
        match self.strength {
            Strength::Run { length, top } if !rules.longer_hundred_wins => {
                Strength::Run { length: length.min(5), top }
            }
            strength => strength,
        }
    }
}

/// The lowest card and those that follow it in its suit without a gap.
fn lowest_run(cards: Cards) -> Option<Cards> {
    let lowest = cards.iter().next()?;
    let carried = cards.0.wrapping_add(Cards::from(lowest).0);
    Some(Cards(cards.0 & !carried) & lowest.suit().cards())
}

/// The cards that belong to a run of three or more.
fn in_runs(Cards(cards): Cards) -> Cards {
    let lowest_of_three = cards & cards >> 1 & cards >> 2;
    let lowest = (Cards(lowest_of_three) - Rank::King.cards() - Rank::Ace.cards()).0;
    Cards(lowest | lowest << 1 | lowest << 2)
}

/// The given fours and every run among the other cards of `hand`, strongest first.
fn with_fours(hand: Cards, fours: &[Declaration], rules: Rules) -> Vec<Declaration> {
    let mut declarations = fours.to_vec();
    let mut left = in_runs(fours.iter().fold(hand, |left, four| left - four.cards));
    while let Some(run) = lowest_run(left) {
        declarations.extend(Declaration::new(run));
        left -= run;
    }
    declarations.sort_by_key(|declaration| Reverse(declaration.strength(rules)));
    declarations
}

/// What a hand declares by default, strongest first: the most points, then the stronger set.
pub fn best_declarations(hand: Cards, rules: Rules) -> Vec<Declaration> {
    if in_runs(hand).is_empty()
        && Suit::ALL.into_iter().fold(u8::MAX, |ranks, suit| ranks & hand.holding(suit)) == 0
    {
        return Vec::new();
    }
    let fours: Vec<_> = (FOURS.iter().map(|(rank, _)| rank.cards()))
        .filter(|&four| hand.includes(four))
        .filter_map(Declaration::new)
        .collect();
    if fours.is_empty() {
        return with_fours(hand, &[], rules);
    }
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
            .filter(|declaration| declaration.kind().contest(rules) == contest)
            .map(|declaration| declaration.strength(rules))
            .max()
    };
    ByTeam(Team::ALL.map(|team| {
        let wins = |contest| best(team, contest) > best(team.other(), contest);
        (declared[team].iter().copied())
            .filter(|declaration| wins(declaration.kind().contest(rules)))
            .collect()
    }))
}

/// The points for runs and fours when every seat declares all that it can.
pub fn declared_points(hands: Hands, strain: Strain, rules: Rules) -> Points {
    if strain == Strain::NoTrumps {
        return Points::default();
    }
    settled_points(BySeat(hands.0.map(|hand| best_declarations(hand, rules))), rules)
}

/// Each team's points for what its seats declare.
pub fn settled_points(
    declared: BySeat<impl IntoIterator<Item = Declaration>>,
    rules: Rules,
) -> Points {
    // For each contest and team, its best declaration and its points.
    let mut contests = [ByTeam([(None, 0); 2]); 2];
    for (seat, declarations) in Seat::ALL.into_iter().zip(declared.0) {
        for declaration in declarations {
            let (best, points) =
                &mut contests[usize::from(declaration.kind().contest(rules))][seat.team()];
            (*best, *points) =
                (Some(declaration.strength(rules)).max(*best), *points + declaration.points());
        }
    }
    ByTeam(Team::ALL.map(|team| {
        contests
            .iter()
            .filter(|teams| teams[team].0 > teams[team.other()].0)
            .map(|teams| teams[team].1)
            .sum()
    }))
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
