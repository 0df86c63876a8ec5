//! Cards, and sets of cards as bit masks.

use std::fmt;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub, SubAssign};

/// A suit, in bidding order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Suit {
    Clubs,
    Diamonds,
    Hearts,
    Spades,
}

impl Suit {
    /// Every suit, lowest first.
    pub const ALL: [Self; 4] = [Self::Clubs, Self::Diamonds, Self::Hearts, Self::Spades];

    /// The suit's eight cards.
    pub const fn cards(self) -> Cards {
        Cards(0xFF << (8 * self as u32))
    }
}

/// A rank, in the order of runs. Strength in a trick depends on the strain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum Rank {
    Seven,
    Eight,
    Nine,
    Ten,
    Jack,
    Queen,
    King,
    Ace,
}

impl Rank {
    /// Every rank, in the order of runs.
    pub const ALL: [Self; 8] = [
        Self::Seven,
        Self::Eight,
        Self::Nine,
        Self::Ten,
        Self::Jack,
        Self::Queen,
        Self::King,
        Self::Ace,
    ];

    /// The rank's four cards.
    pub const fn cards(self) -> Cards {
        Cards(0x0101_0101 << self as u32)
    }
}

/// One of the 32 cards, numbered `8 * suit + rank`.
///
/// ```
/// use belot::game::card::{Card, Rank, Suit};
///
/// let jack = Card::new(Suit::Hearts, Rank::Jack);
/// assert_eq!(jack.index(), 20);
/// assert_eq!(format!("{jack:?}"), "JH");
/// assert_eq!(Card::from_index(32), None);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Card(u8);

impl Card {
    /// The card of a suit and a rank.
    pub const fn new(suit: Suit, rank: Rank) -> Self {
        Self(8 * suit as u8 + rank as u8)
    }

    /// The card with a number below 32.
    pub const fn from_index(index: u8) -> Option<Self> {
        if index < 32 { Some(Self(index)) } else { None }
    }

    /// The card's number.
    pub const fn index(self) -> u8 {
        self.0
    }

    /// The card's suit.
    pub const fn suit(self) -> Suit {
        Suit::ALL[(self.0 / 8 % 4) as usize]
    }

    /// The card's rank.
    pub const fn rank(self) -> Rank {
        Rank::ALL[(self.0 % 8) as usize]
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rank = b"789TJQKA"[self.rank() as usize];
        let suit = b"CDHS"[self.suit() as usize];
        write!(f, "{}{}", char::from(rank), char::from(suit))
    }
}

/// A set of cards: one bit for each, at the card's number.
///
/// ```
/// use belot::game::card::{Card, Rank, Suit};
///
/// let hand = Rank::Jack.cards() | Card::new(Suit::Hearts, Rank::Seven);
/// assert_eq!(hand.len(), 5);
/// assert_eq!(hand.holding(Suit::Hearts), 0b1_0001);
/// assert_eq!((hand - Suit::Hearts.cards()).len(), 3);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Cards(pub u32);

impl Cards {
    /// No cards.
    pub const NONE: Self = Self(0);
    /// The whole pack.
    pub const ALL: Self = Self(u32::MAX);

    /// How many cards the set holds.
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether the set holds no card.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether the set holds `card`.
    pub const fn contains(self, card: Card) -> bool {
        self.0 >> card.0 & 1 != 0
    }

    /// Whether the set holds every card of `other`.
    pub const fn includes(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// The ranks held in `suit`: a bit for each, the seven's lowest.
    pub const fn holding(self, suit: Suit) -> u8 {
        (self.0 >> (8 * suit as u32)) as u8
    }

    /// The cards of `suit` with the ranks of `holding`.
    pub const fn of_holding(suit: Suit, holding: u8) -> Self {
        Self((holding as u32) << (8 * suit as u32))
    }

    /// The cards, lowest number first.
    pub fn iter(self) -> impl Iterator<Item = Card> {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let card = Card::from_index(left.trailing_zeros() as u8)?;
            left &= left - 1;
            Some(card)
        })
    }
}

impl From<Card> for Cards {
    fn from(card: Card) -> Self {
        Self(1 << card.0)
    }
}

impl FromIterator<Card> for Cards {
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Self {
        cards.into_iter().fold(Self::NONE, |set, card| set | card)
    }
}

impl BitAnd for Cards {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl<T: Into<Self>> BitOr<T> for Cards {
    type Output = Self;

    fn bitor(self, other: T) -> Self {
        Self(self.0 | other.into().0)
    }
}

impl<T: Into<Self>> BitOrAssign<T> for Cards {
    fn bitor_assign(&mut self, other: T) {
        *self = *self | other;
    }
}

impl<T: Into<Self>> Sub<T> for Cards {
    type Output = Self;

    fn sub(self, other: T) -> Self {
        Self(self.0 & !other.into().0)
    }
}

impl<T: Into<Self>> SubAssign<T> for Cards {
    fn sub_assign(&mut self, other: T) {
        *self = *self - other;
    }
}

impl fmt::Debug for Cards {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

/// Cards written like `"JH TD"`, in order, for tests.
#[cfg(test)]
pub(crate) fn parse(text: &str) -> Vec<Card> {
    let named = |name| Cards::ALL.iter().find(|card| format!("{card:?}") == name);
    text.split_whitespace().map(|name| named(name).expect("a card's name")).collect()
}

/// The set of the cards written like `"JH TD"`, for tests.
#[cfg(test)]
pub(crate) fn set(text: &str) -> Cards {
    parse(text).into_iter().collect()
}
