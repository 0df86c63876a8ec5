//! The six strains, and the strength and points that they give each card.

use crate::game::card::{Card, Cards, Rank, Suit};

/// The ranks of a suit, weakest first, each with its points.
pub type Ranking = [(Rank, u8); 8];

/// The order and points of a trump suit.
pub const TRUMP_RANKING: Ranking = [
    (Rank::Seven, 0),
    (Rank::Eight, 0),
    (Rank::Queen, 3),
    (Rank::King, 4),
    (Rank::Ten, 10),
    (Rank::Ace, 11),
    (Rank::Nine, 14),
    (Rank::Jack, 20),
];

/// The order and points of a plain suit.
pub const PLAIN_RANKING: Ranking = [
    (Rank::Seven, 0),
    (Rank::Eight, 0),
    (Rank::Nine, 0),
    (Rank::Jack, 2),
    (Rank::Queen, 3),
    (Rank::King, 4),
    (Rank::Ten, 10),
    (Rank::Ace, 11),
];

/// The strength and points of one card in one strain.
#[derive(Clone, Copy)]
struct CardValue {
    beaters: Cards,
    strength: u8,
    points: u8,
}

/// By strain and card. These are read for every card played, so they are computed at compile time.
static CARD_VALUES: [[CardValue; 32]; 6] = {
    let mut values = [[CardValue { beaters: Cards::NONE, strength: 0, points: 0 }; 32]; 6];
    let mut pair = 0;
    while pair < Strain::ALL.len() * Suit::ALL.len() {
        let (strain, suit) = (Strain::ALL[pair / 4], Suit::ALL[pair % 4]);
        let is_trump = strain.trumps().includes(suit.cards());
        let ranking = if is_trump { &TRUMP_RANKING } else { &PLAIN_RANKING };
        let mut beaters = Cards(strain.ruffs().0 & !suit.cards().0);
        let mut strength = ranking.len() as u8;
        while strength > 0 {
            strength -= 1;
            let (rank, points) = ranking[strength as usize];
            let (card, points) = (Card::new(suit, rank).index(), strain.factor() as u8 * points);
            values[pair / 4][card as usize] = CardValue { beaters, strength, points };
            beaters.0 |= 1 << card;
        }
        pair += 1;
    }
    values
};

/// The points of each holding in a plain suit, and in a trump suit.
static HOLDING_POINTS: [[u8; 256]; 2] = {
    let mut points = [[0; 256]; 2];
    let mut step = 0;
    while step < 2 * 256 * 8 {
        let (is_trump, holding, strength) = (step / 2048, step / 8 % 256, step % 8);
        let (rank, worth) = [PLAIN_RANKING, TRUMP_RANKING][is_trump][strength];
        points[is_trump][holding] += worth * (holding >> rank as usize & 1) as u8;
        step += 1;
    }
    points
};

/// What a deal is played in.
///
/// ```
/// use belot::game::card::{Card, Rank, Suit};
/// use belot::game::strain::Strain;
///
/// let [jack, ace] = [Rank::Jack, Rank::Ace].map(|rank| Card::new(Suit::Hearts, rank));
/// assert_eq!(Strain::Suit(Suit::Hearts).points(jack), 20);
/// assert_eq!(Strain::Suit(Suit::Clubs).points(jack), 2);
/// assert!(Strain::AllTrumps.beaters(ace).contains(jack));
/// assert!(Strain::NoTrumps.beaters(ace).is_empty());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Strain {
    /// One suit is trumps, and beats the others.
    Suit(Suit),
    /// Every suit is plain.
    NoTrumps,
    /// Every suit is a trump suit, and none beats another.
    AllTrumps,
}

impl Strain {
    /// Every strain, lowest first.
    pub const ALL: [Self; 6] = [
        Self::Suit(Suit::Clubs),
        Self::Suit(Suit::Diamonds),
        Self::Suit(Suit::Hearts),
        Self::Suit(Suit::Spades),
        Self::NoTrumps,
        Self::AllTrumps,
    ];

    /// The cards that rank and count as trumps.
    pub const fn trumps(self) -> Cards {
        match self {
            Self::Suit(suit) => suit.cards(),
            Self::NoTrumps => Cards::NONE,
            Self::AllTrumps => Cards::ALL,
        }
    }

    /// The cards that win a trick led in another suit.
    pub const fn ruffs(self) -> Cards {
        match self {
            Self::Suit(suit) => suit.cards(),
            Self::NoTrumps | Self::AllTrumps => Cards::NONE,
        }
    }

    /// What card points and the last trick are multiplied by.
    pub const fn factor(self) -> i32 {
        match self {
            Self::NoTrumps => 2,
            Self::Suit(_) | Self::AllTrumps => 1,
        }
    }

    /// A card's strength within its suit, from 0 to 7.
    pub const fn strength(self, card: Card) -> u8 {
        self.standing(card).strength
    }

    const fn standing(self, card: Card) -> CardValue {
        let strain = match self {
            Self::Suit(suit) => suit as usize,
            Self::NoTrumps => 4,
            Self::AllTrumps => 5,
        };
        CARD_VALUES[strain][card.index() as usize % 32]
    }

    /// A card's points, doubled in no trumps.
    pub const fn points(self, card: Card) -> i32 {
        self.standing(card).points as i32
    }

    /// The sum of the points of `cards`.
    pub fn total_points(self, cards: Cards) -> i32 {
        let of_suit = |suit: Suit| {
            let is_trump = self.trumps().includes(suit.cards());
            i32::from(HOLDING_POINTS[usize::from(is_trump)][usize::from(cards.holding(suit))])
        };
        self.factor() * Suit::ALL.into_iter().map(of_suit).sum::<i32>()
    }

    /// The points of all 32 cards.
    pub const fn pack_points(self) -> i32 {
        let (mut index, mut total) = (0, 0);
        while let Some(card) = Card::from_index(index) {
            (index, total) = (index + 1, total + self.points(card));
        }
        total
    }

    /// The cards that take the trick from `best`, the card that is winning it.
    pub fn beaters(self, best: Card) -> Cards {
        self.standing(best).beaters
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pack_holds_the_points_of_its_strain() {
        assert_eq!(Strain::ALL.map(Strain::pack_points), [152, 152, 152, 152, 240, 248]);
    }
}
