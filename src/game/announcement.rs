//! What a seat announces with its first card: each declaration by its cards, or by its kind alone.

use crate::game::card::{Cards, Suit};
use crate::game::declaration::{Declaration, FOURS, Kind, best_declarations, settled_points};
use crate::game::rules::Rules;
use crate::game::seat::{BySeat, ByTeam, Points, Seat, Team};

/// One declaration, as the other seats know it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Declared {
    /// With its cards.
    Shown(Declaration),
    /// By its kind alone.
    Heard(Kind),
}

impl Declared {
    fn kind(self) -> Kind {
        match self {
            Self::Shown(declaration) => declaration.kind(),
            Self::Heard(kind) => kind,
        }
    }

    /// Every declaration of `hand` that this could stand for.
    fn candidates(self, hand: Cards) -> Vec<Declaration> {
        let runs = Suit::ALL.into_iter().flat_map(|suit| {
            (0..6).flat_map(move |low| {
                (low + 2..8)
                    .map(move |top| Cards::of_holding(suit, 0xFF << low & 0xFF >> (7 - top)))
            })
        });
        (runs.chain(FOURS.map(|(rank, _)| rank.cards())))
            .filter(|&cards| hand.includes(cards))
            .filter_map(Declaration::new)
            .filter(|&found| self == Self::Shown(found) || self == Self::Heard(found.kind()))
            .collect()
    }
}

/// All that one seat has declared. Eight cards hold two declarations at most.
///
/// ```
/// use belot::game::card::{Cards, Suit};
/// use belot::game::{announcement::Announcement, rules::Rules};
///
/// let (tierce, rules) = (Cards::of_holding(Suit::Spades, 0b111), Rules::default());
/// let heard = Announcement::best_of(tierce, rules).by_kinds();
/// assert_eq!((heard.points(), heard.shown_cards()), (20, Cards::NONE));
/// assert_eq!(heard.resolve(tierce, rules).unwrap().shown_cards(), tierce);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Announcement([Option<Declared>; 2]);

impl Announcement {
    /// The announcement of these declarations; `None` if there are more than two.
    pub fn new(declared: impl IntoIterator<Item = Declared>) -> Option<Self> {
        let mut declared = declared.into_iter().fuse();
        let announcement = Self([declared.next(), declared.next()]);
        declared.next().is_none().then_some(announcement)
    }

    /// All that `hand` can declare, with the cards shown.
    pub fn best_of(hand: Cards, rules: Rules) -> Self {
        Self::showing(best_declarations(hand, rules))
    }

    fn showing(declarations: impl IntoIterator<Item = Declaration>) -> Self {
        Self::new(declarations.into_iter().map(Declared::Shown))
            .expect("a hand declares two at most")
    }

    /// The same announcement with only the kinds, and no cards.
    #[must_use]
    pub fn by_kinds(self) -> Self {
        Self(self.0.map(|declared| declared.map(|declared| Declared::Heard(declared.kind()))))
    }

    /// Whether nothing was declared.
    pub fn is_empty(self) -> bool {
        self.0[0].is_none()
    }

    /// The kind of each declaration, shown or not.
    pub fn kinds(self) -> impl Iterator<Item = Kind> {
        self.0.into_iter().flatten().map(Declared::kind)
    }

    /// The kinds whose cards were not shown.
    pub fn heard(self) -> impl Iterator<Item = Kind> {
        self.0
            .into_iter()
            .flatten()
            .filter(|declared| matches!(declared, Declared::Heard(_)))
            .map(Declared::kind)
    }

    /// The declarations whose cards were shown.
    pub fn shown(self) -> impl Iterator<Item = Declaration> {
        self.0.into_iter().flatten().filter_map(|declared| match declared {
            Declared::Shown(declaration) => Some(declaration),
            Declared::Heard(_) => None,
        })
    }

    /// The cards that were shown.
    pub fn shown_cards(self) -> Cards {
        self.shown().fold(Cards::NONE, |cards, declaration| cards | declaration.cards())
    }

    /// What the declarations are worth if they stand.
    pub fn points(self) -> i32 {
        self.kinds().map(Kind::points).sum()
    }

    /// The strongest declarations of `hand` that match this announcement; `None` if none do.
    pub fn resolve(self, hand: Cards, rules: Rules) -> Option<Self> {
        let strength =
            |declaration: &Declaration| (declaration.strength(rules), declaration.cards().len());
        let [Some(first), second] = self.0 else { return Some(self) };
        let Some(second) = second else {
            let best = first.candidates(hand).into_iter().max_by_key(strength)?;
            return Some(Self::showing([best]));
        };
        let pairs = first.candidates(hand).into_iter().flat_map(|one| {
            // One run counts once, so two declarations must not join into one.
            let is_apart =
                move |other: &Declaration| Declaration::new(one.cards() | other.cards()).is_none();
            let others = second.candidates(hand - one.cards()).into_iter().filter(is_apart);
            others.map(
                move |other| {
                    if strength(&one) < strength(&other) { [other, one] } else { [one, other] }
                },
            )
        });
        pairs.max_by_key(|pair| pair.each_ref().map(strength)).map(Self::showing)
    }
}

/// Each team's points for runs and fours, from public information. Where cards are hidden, a
/// contest between two declarations of one kind scores for neither team.
pub fn public_points(announcements: BySeat<Announcement>, rules: Rules) -> Points {
    if announcements.0.iter().all(|announcement| announcement.heard().next().is_none()) {
        return settled_points(BySeat(announcements.0.map(Announcement::shown)), rules);
    }
    let kinds = |team: Team, contest: bool| {
        (Seat::ALL.into_iter().filter(move |seat| seat.team() == team))
            .flat_map(move |seat| announcements[seat].kinds())
            .filter(move |kind| kind.contest(rules) == contest)
    };
    ByTeam(Team::ALL.map(|team| {
        [false, true]
            .into_iter()
            .filter(|&contest| kinds(team, contest).max() > kinds(team.other(), contest).max())
            .flat_map(|contest| kinds(team, contest).map(Kind::points))
            .sum()
    }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::card::set;
    use crate::game::declaration::Kind::*;

    fn heard(kinds: &[Kind]) -> Announcement {
        Announcement::new(kinds.iter().copied().map(Declared::Heard)).unwrap()
    }

    #[test]
    fn kinds_stand_for_the_strongest_cards_that_could_be_declared_together() {
        for (hand, kinds, meant) in [
            ("7S 8S 9S TS QH KH AH", &[Tierce][..], Some("QH KH AH")),
            ("7S 8S 9S TS QH KH AH", &[Tierce, Fifty], Some("7S 8S 9S TS QH KH AH")),
            ("7S 8S 9S TS JS QS", &[Hundred], Some("7S 8S 9S TS JS QS")),
            ("7S 8S 9S TS JS QS", &[Tierce, Tierce], None),
            ("7S 8S 9S TS JS QS KS", &[Tierce, Tierce], Some("7S 8S 9S JS QS KS")),
            ("KC KD KH KS QS AS", &[Four, Tierce], None),
            ("9C 9D 9H 9S", &[Four], None),
            ("9C 9D 9H 9S", &[FourNines], Some("9C 9D 9H 9S")),
        ] {
            let found = heard(kinds).resolve(set(hand), Rules::default());
            assert_eq!(found.map(Announcement::shown_cards), meant.map(set), "{kinds:?} in {hand}");
        }
    }

    #[test]
    fn different_kinds_are_settled_without_their_cards_but_equal_ones_are_not() {
        let points = |south, east| {
            let announcements = BySeat([heard(south), heard(east), heard(&[]), heard(&[])]);
            public_points(announcements, Rules::default()).0
        };
        assert_eq!(points(&[Fifty, Tierce], &[Tierce]), [70, 0]);
        assert_eq!(points(&[Tierce], &[Tierce]), [0, 0]);
    }
}
