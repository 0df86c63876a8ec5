//! The last two tricks, with no search and no table.
//!
//! After the lead, three seats have two cards each. The eight lines are played at once, one in
//! each of the [`Lanes`], and then compared from the last choice back to the first.

use super::bits::Bits;
use super::lanes::Lanes;
use super::operations::Operations;
use super::place::{Place, Side};
use super::relevance::Proof;
use super::strain::StrainKind;

/// Whether the leading side gains `need` of `total`, with two cards in each hand and no prize.
#[inline(always)]
pub fn two_tricks<K: StrainKind>(
    cpu: impl Operations,
    hands: [Bits; 4],
    total: i32,
    need: i32,
) -> Proof {
    let (mut lead, mut untried) = (hands[Place::Leader].strongest(), hands[Place::Leader]);
    let mut refutation = Proof::of_any_cards(0);
    while !untried.is_empty() {
        let mut lines = Lines::after_lead::<K>(cpu, hands, lead);
        lines.follow::<K>(Place::Second);
        lines.follow::<K>(Place::Third);
        lines.follow::<K>(Place::Fourth);
        lines.finish::<K>(total);
        lines.choose(Place::Fourth, need);
        lines.choose(Place::Third, need);
        lines.choose(Place::Second, need);
        let (bound, relevant) = (lines.gain.first() as i32, Bits(lines.relevant.first()));
        if bound >= need {
            return Proof { bound, relevant };
        }
        refutation =
            Proof { bound: refutation.bound.max(bound), relevant: refutation.relevant | relevant };
        untried -= lead;
        lead = untried;
    }
    refutation
}

/// The bit of a line's number that says whether `place` plays the higher of its cards.
#[inline(always)]
fn choice_of(place: Place) -> usize {
    1 << (place as usize - 1)
}

struct Lines<C> {
    cpu: C,
    hands: [Bits; 4],
    led: Bits,
    cards: Lanes<C>,
    best: Lanes<C>,
    /// The points on the table, and once the lines are finished, the leading side's gain.
    gain: Lanes<C>,
    relevant: Lanes<C>,
}

impl<C: Operations> Lines<C> {
    #[inline(always)]
    fn after_lead<K: StrainKind>(cpu: C, hands: [Bits; 4], lead: Bits) -> Self {
        let (cards, relevant) = (Lanes::of_cards(cpu, lead), Lanes::of_cards(cpu, Bits::NONE));
        let gain = Lanes::of_points(cpu, K::points(lead));
        Self { cpu, hands, led: lead.suit(), cards, best: cards, gain, relevant }
    }

    #[inline(always)]
    fn each(&self, cards: Bits) -> Lanes<C> {
        Lanes::of_cards(self.cpu, cards)
    }

    /// Plays from `place`. Where a line's choice is not legal, the other card is played.
    #[inline(always)]
    fn follow<K: StrainKind>(&mut self, place: Place) {
        let (hand, best, contenders) = (self.hands[place], self.best, self.led | K::RUFFS);
        let playable = hand.prefer(self.led);
        let (low, high) = (playable.lowest(), playable.highest());
        let mut plays_high = Lanes::numbered_with(self.cpu, choice_of(place));

        if !K::TRUMPS.is_empty() {
            let trumps = (playable & contenders & K::TRUMPS).when(low != high);
            let may_discard = K::HAS_RUFFS && place != Place::Second && !hand.meets(self.led);
            let has_duty = best.misses(self.each(self.hands[place.after(2)].when(may_discard)));
            let only_high_beats =
                best.reaches(self.each(low & trumps)) - best.reaches(self.each(high & trumps));
            plays_high = plays_high | (has_duty & only_high_beats);

            // A duty rests on the best card's rank, unless that is a plain card with no rival.
            let ranked = (self.cards - best) | self.each(K::TRUMPS);
            let ranked_best = best - ranked.misses(self.each(self.led) | best);
            let has_choice = self.each(Bits::ALL.when(!trumps.is_empty()));
            self.relevant = self.relevant | (ranked_best & has_choice);
        }

        let card = plays_high.choose(self.each(high), self.each(low));
        let high_points = Lanes::of_points(self.cpu, K::points(high));
        let low_points = Lanes::of_points(self.cpu, K::points(low));
        self.gain = self.gain + plays_high.choose(high_points, low_points);
        self.best = best.max(card & self.each(contenders));
        self.cards = self.cards | card;
    }

    /// Plays the last trick, and shares out both.
    #[inline(always)]
    fn finish<K: StrainKind>(&mut self, total: i32) {
        let (best, ruffs, pot) = (self.best, self.each(K::RUFFS), self.gain);
        let [leader, second, third, fourth] = self.hands;
        let (ours, theirs) = (self.each(leader | third), self.each(second | fourth));
        let best_suit = best.misses(ruffs).choose(self.each(self.led), ruffs);
        let contested_best = best - (self.cards - best).misses(best_suit);

        let (rest, none) = ((ours | theirs) - self.cards, self.each(Bits::NONE));
        let (mut next_lead, mut last_best) = (none, none);
        for hand in self.hands {
            next_lead = next_lead | ((rest & self.each(hand)) - best.misses(self.each(hand)));
        }
        let rivals = rest & rest.misses(ruffs).choose(next_lead.suits(), ruffs);
        for hand in self.hands {
            last_best = last_best.max(rivals & self.each(hand));
        }
        let contested_last = last_best - rivals.misses(ours) - rivals.misses(theirs);

        let last_pot = Lanes::of_points(self.cpu, total).minus(pot);
        self.gain = (pot & best.misses(theirs)) + (last_pot & last_best.misses(theirs));
        self.relevant = self.relevant | contested_best | contested_last;
    }

    /// Keeps the better of each two lines that differ at `place`. Where even that one fails, the
    /// proof rests on both.
    #[inline(always)]
    fn choose(&mut self, place: Place, need: i32) {
        let bit = choice_of(place);
        let (gain, other, need) =
            (self.gain, self.gain.across(bit), Lanes::of_points(self.cpu, need));
        let is_leading = place.side() == Side::Leaders;
        let is_better = if is_leading { gain.reaches(other) } else { other.reaches(gain) };
        self.gain = is_better.choose(gain, other);
        let (both, reached) = (self.relevant | self.relevant.across(bit), self.gain.reaches(need));
        let better = is_better.choose(self.relevant, self.relevant.across(bit));
        self.relevant = better | if is_leading { both - reached } else { both & reached };
    }
}
