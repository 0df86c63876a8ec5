//! The six strains, and the strength and points that they give each card.

use crate::game::card::{Card, Cards, Rank, Suit};

/// The ranks of a suit, weakest first, each with its points.
pub type Ladder = [(Rank, u8); 8];

/// The order and points of a trump suit.
pub const TRUMP_LADDER: Ladder = [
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
pub const PLAIN_LADDER: Ladder = [
    (Rank::Seven, 0),
    (Rank::Eight, 0),
    (Rank::Nine, 0),
    (Rank::Jack, 2),
    (Rank::Queen, 3),
    (Rank::King, 4),
    (Rank::Ten, 10),
    (Rank::Ace, 11),
];

/// For each rank, the ranks that beat it: in a plain suit, then in a trump suit.
const STRONGER: [[u8; 8]; 2] = [stronger_ranks(&PLAIN_LADDER), stronger_ranks(&TRUMP_LADDER)];

const fn stronger_ranks(ladder: &Ladder) -> [u8; 8] {
    let mut stronger = [0; 8];
    let mut rung = 7;
    while rung > 0 {
        let (rank, below) = (ladder[rung].0 as usize, ladder[rung - 1].0 as usize);
        stronger[below] = stronger[rank] | 1 << rank;
        rung -= 1;
    }
    stronger
}

/// What a deal is played in.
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
        7 - self.stronger_ranks(card).count_ones() as u8
    }

    const fn stronger_ranks(self, card: Card) -> u8 {
        STRONGER[self.trumps().contains(card) as usize][card.rank() as usize]
    }

    /// A card's points, doubled in no trumps.
    pub const fn points(self, card: Card) -> i32 {
        let ladder = if self.trumps().contains(card) { &TRUMP_LADDER } else { &PLAIN_LADDER };
        self.factor() * ladder[self.strength(card) as usize].1 as i32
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
        let in_suit = Cards(u32::from(self.stronger_ranks(best)) << (8 * best.suit() as u32));
        in_suit | (self.ruffs() - best.suit().cards())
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
