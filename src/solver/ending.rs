//! The last two tricks, with no search and no table.
//!
//! Each seat has two cards. The sixteen lines are played at once, one in each lane of a vector, and
//! then compared from the last choice back to the first. Bit `n` of a lane's number says whether
//! the seat at place `n` plays its higher card first.
//!
//! In a lane, a card is its bit's number times eight plus its *id*: twice its place, plus one for
//! the lower card of a hand. A set of cards has a bit for each id, and a condition is 0 or 255.

use std::array::from_fn;

use wide::{u8x16, u16x8};

use super::bits::Bits;
use super::place::{Place, Side};
use super::relevance::Proof;
use super::strain::StrainKind;

const NONE: u8x16 = u8x16::splat(0);
/// The bits of a card that give its suit. All are set in the suit that can ruff.
const SUIT: u8x16 = u8x16::splat(0xC0);

/// Whether the leading side gains `need` of `total`, with two cards in each hand and no bonus.
#[inline(always)]
pub fn two_tricks<K: StrainKind>(hands: [Bits; 4], total: i32, need: i32) -> Proof {
    let cards: [Bits; 8] = from_fn(|id| {
        let (hand, lower) = (hands[id / 2], hands[id / 2].lowest());
        if id % 2 == 0 { hand ^ lower } else { lower }
    });
    let numbers = u16x8::new(cards.map(|card| K::NUMBERS_AND_POINTS[card.index()]));
    let bytes = (numbers | u16x8::new(from_fn(|id| id as u16))).to_array().map(u16::to_le_bytes);
    let seats = [
        Seat::new::<0>(&bytes),
        Seat::new::<1>(&bytes),
        Seat::new::<2>(&bytes),
        Seat::new::<3>(&bytes),
    ];

    let mut trick = FirstTrick::new(&seats[0]);
    let second = trick.follow::<K>(Place::Second, &seats[1]);
    let third = trick.follow::<K>(Place::Third, &seats[2]);
    let fourth = trick.follow::<K>(Place::Fourth, &seats[3]);
    let need = u8x16::splat(need as u8);
    let mut lines = trick.finish::<K>(&seats, u8x16::splat(total as u8), need);
    lines.choose(Place::Fourth, need, fourth);
    lines.choose(Place::Third, need, third);
    lines.choose(Place::Second, need, second);
    lines.choose(Place::Leader, need, Duty::default());

    let ids = lines.relevant.to_array()[0];
    let relevant = (0..8).fold(Bits::NONE, |all, id| all | cards[id].when(ids >> id & 1 != 0));
    Proof { bound: lines.gain.to_array()[0].into(), relevant }
}

/// A seat's two cards in each line.
struct Seat {
    played: u8x16,
    kept: u8x16,
    /// The points of the card played.
    points: u8x16,
    /// The set of just the card played, and of just the one kept.
    ids: [u8x16; 2],
    plays_lower: u8x16,
}

impl Seat {
    /// `bytes` has the card and the points for each id.
    #[inline(always)]
    fn new<const PLACE: usize>(bytes: &[[u8; 2]; 8]) -> Self {
        let id = |lane: usize| 2 * PLACE + (!lane >> PLACE & 1);
        Self {
            played: u8x16::new(from_fn(|lane| bytes[id(lane)][0])),
            kept: u8x16::new(from_fn(|lane| bytes[id(lane) ^ 1][0])),
            points: u8x16::new(from_fn(|lane| bytes[id(lane)][1])),
            ids: [0, 1].map(|kept| u8x16::new(from_fn(|lane| 1 << (id(lane) ^ kept)))),
            plays_lower: u8x16::new(from_fn(|lane| u8::MAX * (id(lane) % 2) as u8)),
        }
    }
}

/// What the rules say about a seat's card in each line.
#[derive(Default)]
struct Duty {
    is_illegal: u8x16,
    /// The card whose rank keeps it legal, if it is.
    keeps_legal: u8x16,
    /// The card whose rank keeps it illegal, if it is.
    keeps_illegal: u8x16,
}

struct FirstTrick {
    led: u8x16,
    best: u8x16,
    /// The set of just the best card.
    best_id: u8x16,
    /// Whether another card of the best card's suit is on the table.
    is_contested: u8x16,
    /// The card that the winner keeps.
    next_lead: u8x16,
    pot: u8x16,
}

#[inline(always)]
fn can_ruff<K: StrainKind>(card: u8x16) -> u8x16 {
    if K::HAS_RUFFS { (card & SUIT).simd_eq(SUIT) } else { NONE }
}

#[inline(always)]
fn is_trump<K: StrainKind>(card: u8x16) -> u8x16 {
    if K::TRUMPS == Bits::ALL { !NONE } else { can_ruff::<K>(card) }
}

/// The card if it could win a trick in which `led` is led, and else zero, which is no card.
#[inline(always)]
fn contender<K: StrainKind>(card: u8x16, led: u8x16) -> u8x16 {
    card & ((card & SUIT).simd_eq(led) | can_ruff::<K>(card))
}

#[inline(always)]
fn same_suit(one: u8x16, other: u8x16) -> u8x16 {
    (one & SUIT).simd_eq(other & SUIT)
}

impl FirstTrick {
    #[inline(always)]
    fn new(leader: &Seat) -> Self {
        Self {
            led: leader.played & SUIT,
            best: leader.played,
            best_id: leader.ids[0],
            is_contested: NONE,
            next_lead: leader.kept,
            pot: leader.points,
        }
    }

    #[inline(always)]
    fn follow<K: StrainKind>(&mut self, place: Place, seat: &Seat) -> Duty {
        let (card, best) = (seat.played, self.best);
        let (follows, could_follow) =
            ((card & SUIT).simd_eq(self.led), (seat.kept & SUIT).simd_eq(self.led));
        self.best = best.max(contender::<K>(card, self.led));
        let loses = self.best.simd_eq(best);

        // Whether the card kept is a trump that a duty could call for.
        let keeps_trump = is_trump::<K>(seat.kept)
            & if K::HAS_RUFFS { follows.simd_eq(could_follow) } else { follows & could_follow };
        let mut must_beat = keeps_trump & loses & seat.kept.simd_ge(best);
        if K::HAS_RUFFS && place != Place::Second {
            let partner = u8x16::splat(3 << (2 * place.after(2) as u8));
            must_beat &= follows | (self.best_id & partner).simd_eq(NONE);
        }
        let keeps_illegal = self.best_id & must_beat & (is_trump::<K>(best) | self.is_contested);

        self.is_contested = same_suit(card, best) | (self.is_contested & loses);
        self.best_id = loses.select(self.best_id, seat.ids[0]);
        self.next_lead = loses.select(self.next_lead, seat.kept);
        self.pot += seat.points;
        // The higher card is legal whatever the ranks, and so is any ruff of a plain card.
        let needs_rank = keeps_trump & seat.plays_lower & (is_trump::<K>(best) | self.is_contested);
        Duty {
            is_illegal: must_beat | (could_follow & !follows),
            keeps_legal: self.best_id & needs_rank,
            keeps_illegal,
        }
    }

    /// Plays the last trick, and shares out both.
    #[inline(always)]
    fn finish<K: StrainKind>(self, seats: &[Seat; 4], total: u8x16, need: u8x16) -> Lines {
        let last = seats.each_ref().map(|seat| contender::<K>(seat.kept, self.next_lead & SUIT));
        let (ours, theirs) = (last[0].max(last[2]), last[1].max(last[3]));
        let (best, rival) = (ours.max(theirs), ours.min(theirs));
        let best_id =
            (0..4).fold(NONE, |id, place| id | (seats[place].ids[1] & last[place].simd_eq(best)));

        let takes_first = (self.best_id & u8x16::splat(0b1100_1100)).simd_eq(NONE);
        let takes_last = best.simd_eq(ours);
        let gain = (self.pot & takes_first) + ((total - self.pot) & takes_last);
        // The last trick's ranks matter only if the side that gets its way takes it from the other.
        let needs_last =
            gain.simd_ge(need).simd_eq(takes_last) & same_suit(best, rival) & !rival.simd_eq(NONE);
        Lines { gain, relevant: (self.best_id & self.is_contested) | (best_id & needs_last) }
    }
}

/// The leading side's gain in each line, and the cards that it rests on.
struct Lines {
    gain: u8x16,
    relevant: u8x16,
}

impl Lines {
    /// Keeps the better of each two lines that differ at `place`, in the lower lane. Where even
    /// that one fails, the proof rests on both.
    #[inline(always)]
    fn choose(&mut self, place: Place, need: u8x16, duty: Duty) {
        let is_leading = place.side() == Side::Leaders;
        let of_higher_card = |lanes: u8x16| {
            u8x16::new(from_fn(|lane| {
                *lanes.as_array().get(lane + (1 << place as usize)).unwrap_or(&0)
            }))
        };
        let succeeds =
            |gain: u8x16| if is_leading { gain.simd_ge(need) } else { !gain.simd_ge(need) };

        let gain =
            if is_leading { self.gain & !duty.is_illegal } else { self.gain | duty.is_illegal };
        let relevant = (self.relevant | (duty.keeps_legal & succeeds(gain))) & !duty.is_illegal
            | duty.keeps_illegal;
        let (other_gain, other_relevant) = (of_higher_card(gain), of_higher_card(relevant));
        self.gain = if is_leading { gain.max(other_gain) } else { gain.min(other_gain) };
        let better = self.gain.simd_eq(other_gain).select(other_relevant, relevant);
        self.relevant = succeeds(self.gain).select(better, relevant | other_relevant);
    }
}
