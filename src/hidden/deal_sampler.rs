//! Importance sampling of the deals that fit an information set.
//!
//! Each deal is drawn from a cheap proposal, and weighted by its likelihood divided by its proposal
//! probability. The proposal therefore affects the variance, but not the expected results.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::by_suits::{Constraints, SuitSampler};
use super::info_set::InfoSet;
use super::likelihood::{SILENCE_RATE, has_declared, likelihoods, style_prior, unclaimed_belots};
use crate::game::auction::Call;
use crate::game::card::{Cards, Suit};
use crate::game::position::{Hands, distinct_cards};
use crate::game::seat::{BySeat, Seat};
use crate::net::player::{Player, exp};
use crate::random::Random;
use crate::styles::{ByStyle, Style};

/// Tempers the odds of the `holders` network, whose product over many cards is overconfident.
const ODDS_EXPONENT: f64 = 0.9;
/// In the auction, how many hands are tried for a seat that has only passed, and for any other.
const HANDS_TRIED: [usize; 2] = [2, 10];

/// One possible deal.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sample {
    /// The cards that each seat bids on; after the auction, all eight.
    pub fives: Hands,
    /// The cards as dealt.
    pub hands: Hands,
    /// How each seat bids and plays, given its hand and its moves so far.
    pub styles: BySeat<Style>,
    /// Its weight among all the samples of one information set.
    pub weight: f64,
}

/// The likelihoods of hands, each worked out once.
struct Likelihoods<'a> {
    /// `None` takes no move as evidence.
    player: Option<&'a Player>,
    info_set: &'a InfoSet<'a>,
    known: FxHashMap<(Seat, Cards), ByStyle>,
}

impl<'a> Likelihoods<'a> {
    fn new(player: Option<&'a Player>, info_set: &'a InfoSet<'a>) -> Self {
        Self { player, info_set, known: FxHashMap::default() }
    }

    fn by_style(&mut self, seat: Seat, hand: Cards) -> ByStyle {
        let Some(player) = self.player else { return style_prior(self.info_set, seat) };
        let work_out = || likelihoods(player, self.info_set, seat, hand);
        *self.known.entry((seat, hand)).or_insert_with(work_out)
    }

    fn of(&mut self, seat: Seat, hand: Cards) -> f64 {
        if self.player.is_some() { self.by_style(seat, hand).iter().sum() } else { 1.0 }
    }

    /// The sample with a style for each other seat, which `pick` chooses by their odds.
    fn with_styles(
        &mut self,
        mut sample: Sample,
        mut pick: impl FnMut(ByStyle) -> usize,
    ) -> Sample {
        for seat in others(self.info_set) {
            sample.styles[seat] = Style::ALL[pick(self.by_style(seat, sample.fives[seat]))];
        }
        sample
    }
}

fn others(info_set: &InfoSet) -> [Seat; 3] {
    [1, 2, 3].map(|turns| info_set.seat.after(turns))
}

/// Deals in play, each weighted by its likelihood, and with each seat's likeliest style.
pub fn weigh(player: Option<&Player>, info_set: &InfoSet, deals: &[Hands]) -> Vec<Sample> {
    let mut likelihoods = Likelihoods::new(player, info_set);
    let likeliest = |odds: ByStyle| {
        (0..odds.len()).fold(0, |best, next| if odds[next] > odds[best] { next } else { best })
    };
    let sample = |&hands: &Hands| {
        let weight =
            others(info_set).map(|seat| likelihoods.of(seat, hands[seat])).iter().product();
        likelihoods
            .with_styles(Sample { fives: hands, hands, weight, ..Sample::default() }, likeliest)
    };
    deals.iter().map(sample).collect()
}

/// Draws the deals that fit an information set.
pub struct DealSampler<'a> {
    /// `None` takes every deal that fits as equally likely.
    player: Option<&'a Player>,
    info_set: &'a InfoSet<'a>,
    fixed: Hands,
    proposal: Option<Proposal>,
}

/// The proposal after the auction: a weight for each seat's holding in each suit.
struct Proposal {
    weights: Box<BySeat<[[f64; 256]; 4]>>,
    sampler: SuitSampler<f64>,
}

impl<'a> DealSampler<'a> {
    /// For the deals in which each seat was also dealt its `assumed` cards; `None` if none fits.
    pub fn new(
        player: Option<&'a Player>,
        info_set: &'a InfoSet<'a>,
        assumed: Hands,
    ) -> Option<Self> {
        let played_by = info_set.state.map(|state| state.played_by).unwrap_or_default();
        let mut fixed = BySeat(Seat::ALL.map(|seat| played_by[seat] | assumed[seat]));
        fixed[info_set.seat] |= info_set.hand;
        distinct_cards(fixed).ok().filter(|_| fixed.0.iter().all(|hand| hand.len() <= 8))?;
        let Some(state) = &info_set.state else {
            return Some(Self { player, info_set, fixed, proposal: None });
        };
        let may_hold = |seat| (played_by[seat] | state.possible[seat]).includes(fixed[seat]);
        Seat::ALL.into_iter().all(may_hold).then_some(())?;

        let mut weights = Box::new(BySeat([[[1.0; 256]; 4]; 4]));
        if let Some(player) = player {
            let seat = info_set.seat;
            let odds = player.predict_holders(state, seat, info_set.hand - played_by[seat]);
            for (other, seat) in (1..4).map(|turns| seat.after(turns)).enumerate() {
                let unseen = Cards::ALL - state.played() - info_set.hand;
                let card_odds = std::array::from_fn(|card| {
                    let likeliest = odds[card].into_iter().fold(f64::MIN, f64::max);
                    let is_unseen = unseen.0 >> card & 1 == 1;
                    if is_unseen {
                        exp(ODDS_EXPONENT * (odds[card][other] - likeliest)).max(0.02)
                    } else {
                        1.0
                    }
                });
                weights[seat] = holding_weights(info_set, seat, &card_odds);
            }
        }
        let constraints =
            Constraints { fixed, possible: state.possible, announcements: info_set.announcements };
        let weight = |seat, suit: Suit, holding| weights[seat][suit as usize][usize::from(holding)];
        let sampler = SuitSampler::new(&constraints, weight)?;
        Some(Self { player, info_set, fixed, proposal: Some(Proposal { weights, sampler }) })
    }

    /// Weighted deals, one for each stream of the seed. The likelihood of each hand is cached.
    pub fn draw(&self, seed: u64, streams: impl Iterator<Item = u64>) -> Vec<Sample> {
        let mut likelihoods = Likelihoods::new(self.player, self.info_set);
        let draw = |stream| {
            let random = &mut Random::new(seed, stream);
            let sample = match &self.proposal {
                Some(proposal) => self.draw_in_play(proposal, random, &mut likelihoods),
                None => self.draw_in_auction(random, &mut likelihoods),
            };
            likelihoods.with_styles(sample, |odds| random.pick(odds.into_iter()))
        };
        streams.map(draw).collect()
    }

    fn draw_in_play(
        &self,
        proposal: &Proposal,
        random: &mut Random,
        likelihoods: &mut Likelihoods,
    ) -> Sample {
        let hands = proposal.sampler.draw(random);
        let ratio = |seat| {
            let weight = |suit: Suit| {
                proposal.weights[seat][suit as usize][usize::from(hands[seat].holding(suit))]
            };
            likelihoods.of(seat, hands[seat]) / Suit::ALL.map(weight).iter().product::<f64>()
        };
        let weight = others(self.info_set).map(ratio).iter().product();
        Sample { fives: hands, hands, weight, ..Sample::default() }
    }

    /// For each seat in turn, draws a few hands and picks one in proportion to its likelihood.
    fn draw_in_auction(&self, random: &mut Random, likelihoods: &mut Likelihoods) -> Sample {
        let mut sample = Sample { hands: self.fixed, weight: 1.0, ..Sample::default() };
        for seat in (1..=4).map(|turns| self.info_set.seat.after(turns)) {
            let held = sample.hands.0.into_iter().fold(Cards::NONE, |all, hand| all | hand);
            let mut try_hand = || {
                let hand = self.fixed[seat]
                    | some_of(Cards::ALL - held, 8 - self.fixed[seat].len(), random);
                if seat == self.info_set.seat {
                    return (hand, self.info_set.hand, 1.0);
                }
                let five = some_of(hand, 5, random);
                (hand, five, likelihoods.of(seat, five))
            };
            let tried: Vec<_> = (0..self.hands_to_try(seat)).map(|_| try_hand()).collect();
            let chances = tried.iter().map(|&(.., chance)| chance);
            (sample.hands[seat], sample.fives[seat], _) = tried[random.pick(chances.clone())];
            sample.weight *= chances.sum::<f64>() / tried.len() as f64;
        }
        sample
    }

    fn hands_to_try(&self, seat: Seat) -> usize {
        let calls = self.info_set.calls.iter().filter(|(auction, _)| auction.turn() == Some(seat));
        let has_called = calls.map(|&(_, call)| call != Call::Pass).max();
        let is_weighted = self.player.is_some() && seat != self.info_set.seat;
        has_called
            .filter(|_| is_weighted)
            .map_or(1, |has_called| HANDS_TRIED[usize::from(has_called)])
    }
}

/// The product of each holding's card odds, reduced if the seat did not announce a run or a belot
/// that the holding contains.
fn holding_weights(info_set: &InfoSet, seat: Seat, card_odds: &[f64; 32]) -> [[f64; 256]; 4] {
    let has_no_run = has_declared(info_set, seat) && info_set.announcements[seat].is_empty();
    let unclaimed = unclaimed_belots(info_set, seat).fold(Cards::NONE, |all, pair| all | pair);
    Suit::ALL.map(|suit| {
        let mut weights = [1.0; 256];
        for holding in 1..weights.len() {
            let lowest = 8 * suit as usize + holding.trailing_zeros() as usize;
            weights[holding] = weights[holding & (holding - 1)] * card_odds[lowest];
        }
        let pair = usize::from(unclaimed.holding(suit));
        for (holding, weight) in weights.iter_mut().enumerate() {
            let has_run = holding & holding >> 1 & holding >> 2 != 0;
            if (has_no_run && has_run) || (pair != 0 && holding & pair == pair) {
                *weight *= SILENCE_RATE;
            }
        }
        weights
    })
}

/// `count` of `cards`, at random.
fn some_of(cards: Cards, count: usize, random: &mut Random) -> Cards {
    let (mut chosen, mut wanted) = (Cards::NONE, count as f64);
    for (card, left) in cards.iter().zip((1..=cards.len()).rev()) {
        if random.fraction() * (left as f64) < wanted {
            (chosen, wanted) = (chosen | card, wanted - 1.0);
        }
    }
    chosen
}

/// Splits `pool` streams into one range for each thread. Long ranges make the best use of the cache
/// in [`DealSampler::draw`].
pub fn split_streams(pool: u64, threads: usize) -> Vec<Range<u64>> {
    let share = pool.div_ceil(threads.max(1) as u64).max(1);
    (0..pool).step_by(share as usize).map(|start| start..pool.min(start + share)).collect()
}

/// Keeps `count` distinct samples, and preserves the expected weight of each.
///
/// Samples above a threshold are all kept. A lighter one is kept with a probability proportional to
/// its weight, and then gets the threshold as its weight (Fearnhead and Clifford's resampling).
///
/// ```
/// use belot::hidden::deal_sampler::{Sample, resample};
///
/// let pool = [10.0, 1.0, 1.0].map(|weight| Sample { weight, ..Sample::default() });
/// let weights: Vec<_> = resample(pool.into(), 2, 1).iter().map(|kept| kept.weight).collect();
/// assert_eq!(weights, [10.0, 2.0]);
/// ```
pub fn resample(pool: Vec<Sample>, count: usize, seed: u64) -> Vec<Sample> {
    if pool.len() <= count {
        return pool;
    }
    let mut weights: Vec<_> = pool.iter().map(|sample| sample.weight).collect();
    weights.sort_by(f64::total_cmp);
    let sums: Vec<_> = weights
        .iter()
        .scan(0.0, |sum, weight| {
            *sum += weight;
            Some(*sum)
        })
        .collect();
    let threshold = (0..count)
        .map(|heavy| (pool.len() - 1 - heavy, (count - heavy) as f64))
        .find_map(|(last, places)| {
            (weights[last] * places <= sums[last]).then(|| sums[last] / places)
        })
        .unwrap_or(f64::MIN_POSITIVE);
    // The pool used the seed's first streams.
    let mut credit = Random::new(seed, u64::MAX).fraction();
    let keep = |sample: Sample| {
        credit += (sample.weight / threshold).min(1.0);
        (credit >= 1.0).then(|| {
            credit -= 1.0;
            Sample { weight: sample.weight.max(threshold), ..sample }
        })
    };
    pool.into_iter().filter_map(keep).take(count).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::game::auction::Auction;
    use crate::hidden::rollout::{Layout, Play, Policy, RoundConfig};
    use crate::testing::players::{one_call_stages, random_player};

    #[test]
    fn total_weights_match_the_likelihoods_whatever_the_proposal() {
        let (player, stages) = (random_player(), one_call_stages(Seat::East));
        let (start, config) = (Auction::new(&stages, Seat::East), RoundConfig::default());
        let mut compared = 0;
        for bid in [Call::Hearts, Call::NoTrumps, Call::AllTrumps] {
            let layout = Layout::random(&mut Random::new(1, bid as u64), config.rules);
            let mut play = Play::open(&start.after(bid).unwrap(), &layout, &config).unwrap();
            for _ in 0..24 {
                play.push((&player).card(play.state(), play.hand(play.state().turn())));
            }
            let (hand, announcements) = (layout.hands[Seat::South], BySeat::default());
            let info_set =
                InfoSet::new(Seat::South, hand, config, start, announcements, Cards::NONE);
            let info_set = info_set.after(&[bid], play.state().ledger.history().played()).unwrap();

            let mut weights = HashMap::<Hands, f64>::new();
            let sampler = DealSampler::new(Some(&player), &info_set, Hands::default()).unwrap();
            for sample in sampler.draw(1, 0..400_000) {
                *weights.entry(sample.hands).or_default() += sample.weight;
            }
            let exact = |hands: &Hands| -> f64 {
                let others = Seat::ALL[1..].iter();
                let of = |seat| likelihoods(&player, &info_set, seat, hands[seat]);
                others.map(|&seat| of(seat).iter().sum::<f64>()).product()
            };
            let (all_drawn, all_exact): (f64, f64) =
                (weights.values().sum(), weights.keys().map(exact).sum());
            let error =
                |(hands, weight): (_, &f64)| (weight / all_drawn - exact(hands) / all_exact).abs();
            assert!(weights.iter().map(error).sum::<f64>() < 0.08, "{bid:?}");
            compared += weights.len();
        }
        assert!(compared > 20);
    }

    #[test]
    fn resampling_keeps_every_weight_on_average() {
        let weights = [40.0, 9.0, 1.0, 2.0, 3.0, 0.5, 0.5, 4.0];
        let pool: Vec<_> = (weights.into_iter().zip(0..))
            .map(|(weight, number)| Sample {
                hands: BySeat([Cards(number); 4]),
                weight,
                ..Sample::default()
            })
            .collect();
        let mut means = [0.0; 8];
        for seed in 0..20_000 {
            let kept = resample(pool.clone(), 3, seed);
            assert_eq!((kept.len(), kept[0].weight), (3, 40.0));
            for sample in kept {
                means[sample.hands.0[0].0 as usize] += sample.weight / 20_000.0;
            }
        }
        assert!(
            means.iter().zip(weights).all(|(mean, weight)| (mean - weight).abs() < 0.1),
            "{means:?}"
        );
    }
}
