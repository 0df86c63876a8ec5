//! Sampling a suit at a time, which supports announcements by kind and weights for holdings.
//!
//! The distributions of one suit are grouped by the [`FilterState`] that they give each hand. For
//! each state between two suits, a table holds the total weight of the ways to finish the deal. A
//! draw follows the table, with no rejection.

use rustc_hash::FxHashMap;

use crate::game::announcement::Announcement;
use crate::game::card::{Cards, Suit};
use crate::game::position::{Hands, distinct_cards};
use crate::game::seat::{BySeat, Seat};
use crate::hidden::announcement_filter::{AnnouncementFilter, FilterState};
use crate::random::{Random, Weight, WeightedChoice};

/// What a deal must agree with.
#[derive(Clone, Copy, Debug)]
pub struct Constraints {
    /// The cards that each seat is known to have been dealt.
    pub fixed: Hands,
    /// The other cards that it may have been dealt.
    pub possible: Hands,
    /// What it declared. A hand fits if [`Announcement::resolve`] finds cards for it.
    pub announcements: BySeat<Announcement>,
}

type State = BySeat<FilterState>;

/// The distributions of a suit that give each hand the same filter state.
#[derive(Clone, Debug)]
struct Group<W> {
    progress: State,
    holdings: WeightedChoice<W, BySeat<u8>>,
}

/// A group of the next suit, and the place in `SuitSampler::steps` of the state that it leads to.
type Step = (u32, u32);

/// Draws each deal that fits in proportion to the product of the weights of its sixteen holdings.
///
/// ```
/// use belot::game::card::{Cards, Suit};
/// use belot::game::seat::{BySeat, Seat};
/// use belot::hidden::by_suits::{Constraints, SuitSampler};
/// use belot::random::Random;
///
/// // North and West share the hearts and spades. A weight of zero keeps hearts from North.
/// let fixed = BySeat([Suit::Clubs.cards(), Suit::Diamonds.cards(), Cards::NONE, Cards::NONE]);
/// let possible = BySeat([Cards::ALL; 4]);
/// let constraints = Constraints { fixed, possible, announcements: BySeat::default() };
/// let weight = |seat, suit, holding| match (seat, suit, holding) {
///     (Seat::North, Suit::Hearts, 1..) => 0_u64,
///     _ => 1,
/// };
/// let sampler = SuitSampler::new(&constraints, weight).unwrap();
/// assert_eq!(sampler.total(), 1);
/// assert_eq!(sampler.draw(&mut Random::new(1, 0))[Seat::North], Suit::Spades.cards());
/// ```
#[derive(Clone, Debug)]
pub struct SuitSampler<W> {
    groups: [Vec<Group<W>>; 4],
    /// For each state, its steps, weighted by all the deals that they lead to. The start state is
    /// last.
    steps: Vec<WeightedChoice<W, Step>>,
}

impl<W: Weight> SuitSampler<W> {
    /// `None` if no deal with a positive weight fits. `weight` is called once for each holding
    /// that a seat may have been dealt, fixed cards included.
    pub fn new(constraints: &Constraints, weight: impl Fn(Seat, Suit, u8) -> W) -> Option<Self> {
        let open = Cards::ALL - distinct_cards(constraints.fixed).ok()?;
        let filters = BySeat(constraints.announcements.0.map(AnnouncementFilter::new));
        let groups = Suit::ALL.map(|suit| {
            let options = Seat::ALL.map(|seat| {
                let weight = |holding| weight(seat, suit, holding);
                let (fixed, free) = (constraints.fixed[seat], constraints.possible[seat] & open);
                Options::new(suit, fixed, free, &filters[seat], weight)
            });
            groups(&options, open.holding(suit))
        });
        let mut sampler = Self { groups, steps: Vec::new() };
        let start = BySeat(constraints.fixed.0.map(|hand| FilterState::start(hand.len() as u8)));
        sampler.enter(0, start, &mut Default::default());
        (sampler.total() > W::default()).then_some(sampler)
    }

    /// The place in `steps` of `state`, which comes before the suit numbered `suit`.
    fn enter(&mut self, suit: usize, state: State, known: &mut [FxHashMap<State, u32>; 4]) -> u32 {
        if let Some(&place) = known[suit].get(&state) {
            return place;
        }
        let mut steps = WeightedChoice::default();
        for number in 0..self.groups[suit].len() {
            let Group { progress, ref holdings } = self.groups[suit][number];
            let next = BySeat(std::array::from_fn(|seat| state.0[seat].and(progress.0[seat])));
            if next.0.iter().any(|hand| hand.is_rejected()) {
                continue;
            }
            let weight = holdings.total();
            if suit < 3 {
                let place = self.enter(suit + 1, next, known);
                steps.add(weight * self.steps[place as usize].total(), (number as u32, place));
            } else if next.0.iter().all(|hand| hand.is_accepted()) {
                steps.add(weight, (number as u32, 0));
            }
        }
        let place = self.steps.len() as u32;
        self.steps.push(steps);
        known[suit].insert(state, place);
        place
    }

    /// The total weight of the deals that fit.
    pub fn total(&self) -> W {
        self.steps[self.steps.len() - 1].total()
    }

    /// One of the deals.
    pub fn draw(&self, random: &mut Random) -> Hands {
        let (mut hands, mut place) = (Hands::default(), self.steps.len() - 1);
        for (suit, groups) in Suit::ALL.into_iter().zip(&self.groups) {
            let (group, next) = self.steps[place].draw(random);
            let holdings = groups[group as usize].holdings.draw(random);
            for seat in Seat::ALL {
                hands[seat] |= Cards::of_holding(suit, holdings[seat]);
            }
            place = next as usize;
        }
        hands
    }

    /// Appends every deal with a positive weight to `deals`.
    pub fn list(&self, deals: &mut Vec<Hands>) {
        self.list_from(0, self.steps.len() - 1, Hands::default(), deals);
    }

    /// Appends the deals that complete `hands`, whose state before suit number `suit` is at `place`.
    fn list_from(&self, suit: usize, place: usize, hands: Hands, deals: &mut Vec<Hands>) {
        let Some(groups) = self.groups.get(suit) else { return deals.push(hands) };
        for (group, next) in self.steps[place].items() {
            for holdings in groups[group as usize].holdings.items() {
                let longer =
                    |seat| hands[seat] | Cards::of_holding(Suit::ALL[suit], holdings[seat]);
                self.list_from(suit + 1, next as usize, BySeat(Seat::ALL.map(longer)), deals);
            }
        }
    }
}

/// What one seat may be given of one suit's open cards.
struct Options<W> {
    fixed: u8,
    free: u8,
    /// For each set of open cards, its weight and its place in `progress`.
    given: [(W, u8); 256],
    progress: Vec<FilterState>,
}

impl<W: Weight> Options<W> {
    fn new(
        suit: Suit,
        fixed: Cards,
        free: Cards,
        filter: &AnnouncementFilter,
        weight: impl Fn(u8) -> W,
    ) -> Self {
        let room = 8usize.saturating_sub(fixed.len());
        let (fixed, free) = (fixed.holding(suit), if room > 0 { free.holding(suit) } else { 0 });
        let (mut given, mut progress) = ([Default::default(); 256], Vec::new());
        for cards in subsets(free).filter(|cards| cards.count_ones() as usize <= room) {
            let made = filter.progress(suit, fixed | cards, cards.count_ones() as u8);
            if made.is_rejected() {
                continue;
            }
            let place = progress.iter().position(|&known| known == made).unwrap_or_else(|| {
                progress.push(made);
                progress.len() - 1
            });
            given[usize::from(cards)] = (weight(fixed | cards), place as u8);
        }
        Self { fixed, free, given, progress }
    }
}

/// Every distribution of the `open` cards of a suit, in groups.
fn groups<W: Weight>(options: &[Options<W>; 4], open: u8) -> Vec<Group<W>> {
    let (mut groups, mut numbers) = (Vec::new(), FxHashMap::default());
    share_out(options, open, W::ONE, [0; 4], &mut |weight, cards| {
        let places = std::array::from_fn(|seat| options[seat].given[usize::from(cards[seat])].1);
        let number = *numbers.entry(u32::from_le_bytes(places)).or_insert_with(|| {
            let progress = |seat: usize| options[seat].progress[usize::from(places[seat])];
            let progress = BySeat(std::array::from_fn(progress));
            groups.push(Group { progress, holdings: WeightedChoice::default() });
            groups.len() - 1
        });
        let holdings = BySeat(std::array::from_fn(|seat| options[seat].fixed | cards[seat]));
        groups[number].holdings.add(weight, holdings);
    });
    groups
}

/// Visits each distribution of the cards `left` among the last seats, whose `options` these are.
fn share_out<W: Weight>(
    options: &[Options<W>],
    left: u8,
    weight: W,
    mut cards: [u8; 4],
    visit: &mut impl FnMut(W, [u8; 4]),
) {
    let Some((own, later)) = options.split_first() else { return visit(weight, cards) };
    let forced = later.iter().fold(left, |left, other| left & !other.free);
    for chosen in subsets(left & own.free & !forced) {
        let taken = forced | chosen;
        let (factor, _) = own.given[usize::from(taken)];
        if factor > W::default() {
            cards[4 - options.len()] = taken;
            share_out(later, left & !taken, weight * factor, cards, visit);
        }
    }
}

fn subsets(set: u8) -> impl Iterator<Item = u8> {
    std::iter::successors(Some(set), move |&subset| Some(subset.checked_sub(1)? & set))
}

#[cfg(test)]
mod tests;
