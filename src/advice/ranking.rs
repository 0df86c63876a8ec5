//! From the endings of the moves to their values, their costs and their order.

use super::estimate::{JointEstimate, Observation, Uncertain, mean};
use super::evaluation::Evaluation;
use super::trial::Context;
use super::utility::Worth;
use crate::hidden::info_set::Move;
use crate::net::conventions::{Signals, conventional};

// These are in undoubled written points.
/// The standard error of the networks' rating of their best call. A call's rollouts are so noisy
/// that its rating is worth about a thousand of them. For cards the ratings add nothing.
const RATING_ERROR: f64 = 0.5;
/// The share by which its square grows for each point that a move is rated lower.
const RATING_VARIANCE_GROWTH: f64 = 5.0;
/// The effect of a rare deal that no sample has shown.
const OUTLIER: f64 = 10.0;
/// The most that following a convention may cost, if that is within the noise too.
const CONVENTION_COST: f64 = 0.12;
/// A move is dropped once the top of its interval is within this of the best.
const MIN_GAIN: f64 = 0.04;

/// Gaps in match equity below these count as noise however many deals show them, for a call and for
/// a card. The table assumes equal teams, and a contra can buy a faint chance with many points.
const EQUITY_NOISE: [f64; 2] = [0.01, 0.002];
/// A gain of this share of those excuses a loss of points. It is less than all, so that a move that
/// other samples would advise is not blamed.
const EXCUSING_SHARE: f64 = 0.25;

/// The results of one move. The Python class `Option` describes them.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "python", derive(pyo3::IntoPyObject))]
#[allow(missing_docs)]
pub struct Summary {
    /// The move's number.
    pub number: u8,
    /// Each of these is a mean with the two ends of its interval.
    pub value: [f64; 3],
    pub cost: [f64; 3],
    pub wins_cost: [f64; 3],
    pub wins: f64,
    pub made: f64,
    pub inside: f64,
    pub capot: f64,
    pub declares: f64,
    pub makes: f64,
    pub defeats: f64,
    pub own_capot: f64,
    pub is_natural: bool,
    pub is_dominated: bool,
}

/// The estimates of an evaluation's moves. A move is given by its place among the candidates.
pub(super) struct Ranking<'a> {
    evaluation: &'a Evaluation,
    context: &'a Context<'a>,
    weights: Vec<f64>,
    /// Each move's written difference, and then each one's match equity.
    estimate: JointEstimate,
    margins: Vec<f64>,
    /// The networks rate only natural calls and conventional cards.
    ratings: Vec<Option<f64>>,
    multiplier: f64,
}

impl<'a> Ranking<'a> {
    /// At least one deal must have been tried.
    pub fn new(evaluation: &'a Evaluation, context: &'a Context<'a>) -> Self {
        let Context { player, info_set, utility } = context;
        let (candidates, weights) = (&evaluation.candidates, evaluation.weights());
        let columns = |part: fn(&Worth) -> f64| {
            candidates.iter().map(move |one| one.endings.iter().map(move |end| part(&end.worth)))
        };
        let margins = columns(|worth| worth.margin.into()).map(|all| mean(all, &weights)).collect();
        let columns: Vec<Vec<_>> = (columns(|worth| worth.written.into()))
            .chain(columns(|worth| worth.wins))
            .map(Iterator::collect)
            .collect();
        let rated = info_set.ratings(player).unwrap_or_default();
        let rating = |choice| rated.iter().find(|one| one.0 == choice).map(|one| one.1);
        let ratings: Vec<_> = candidates.iter().map(|one| rating(one.choice)).collect();
        let contract = info_set.state.map(|state| state.contract);
        let multiplier = contract.map_or(1.0, |contract| f64::from(1 << contract.doublings));

        let units = [multiplier, multiplier * utility.equity_per_point()];
        let mut estimate = if evaluation.is_exact() {
            JointEstimate::exact(&columns, &weights)
        } else {
            JointEstimate::sampled(&columns, &weights, |row| {
                OUTLIER * units[row / candidates.len()]
            })
        };
        if evaluation.uses_ratings && contract.is_none() {
            let best = rated.iter().map(|one| one.1).fold(f64::MIN, f64::max);
            let [point, equity] = utility.rating_weights(contract);
            estimate.observe(ratings.iter().enumerate().filter_map(|(place, &rating)| {
                Some(Observation {
                    terms: [(place, point), (candidates.len() + place, equity)],
                    value: rating?,
                    variance: RATING_ERROR
                        * RATING_ERROR
                        * (1.0 + RATING_VARIANCE_GROWTH * (best - rating?)),
                })
            }));
        }
        Self { evaluation, context, weights, estimate, margins, ratings, multiplier }
    }

    /// The move to advise.
    pub fn best(&self) -> usize {
        let advisable: Vec<_> = self.places().filter(|&place| self.is_advisable(place)).collect();
        let places = if advisable.is_empty() { self.places().collect() } else { advisable };
        let leader = self.most_points(places.iter().copied()).expect("there is a move");
        let customary = places.iter().copied().filter(|&place| self.is_customary(place, leader));
        self.for_the_match(self.most_points(customary).unwrap_or(leader), &places)
    }

    /// For each move, whether more samples might show it to be the best.
    pub fn contenders(&self) -> Vec<bool> {
        let (best, bound) = (self.best(), |gap: Uncertain| self.estimate.interval(gap)[2]);
        let may_gain = |place| {
            bound(self.points_gap(place, best)) > MIN_GAIN * self.multiplier
                || bound(self.equity_gap(place, best)) > self.equity_noise()
        };
        let contends =
            |place| self.is_advisable(place) && may_gain(place) && !self.wins_more(best, place);
        self.places().map(|place| place == best || contends(place)).collect()
    }

    fn places(&self) -> std::ops::Range<usize> {
        0..self.ratings.len()
    }

    fn points_gap(&self, one: usize, other: usize) -> Uncertain {
        self.estimate.gap(one, other)
    }

    fn equity_gap(&self, one: usize, other: usize) -> Uncertain {
        self.estimate.gap(self.ratings.len() + one, self.ratings.len() + other)
    }

    fn equity_noise(&self) -> f64 {
        EQUITY_NOISE[usize::from(self.context.info_set.state.is_some())]
    }

    /// Whether one move wins the match more often than another, beyond noise.
    fn wins_more(&self, one: usize, other: usize) -> bool {
        let [gap, low, _] = self.estimate.interval(self.equity_gap(one, other));
        low > 0.0 && gap > self.equity_noise()
    }

    /// The match equity that a move loses against `best`, as the written points that are worth as
    /// much; `None` if that is within the noise.
    fn match_cost(&self, best: usize, place: usize) -> Option<[f64; 3]> {
        let rate = self.context.utility.equity_per_point_lost();
        let equity = self.estimate.interval(self.equity_gap(best, place));
        self.wins_more(best, place).then(|| equity.map(|gap| gap / rate))
    }

    /// Whether the written points are less than half of what a move loses against `best`.
    pub fn costs_the_match(&self, best: usize, place: usize) -> bool {
        let points = self.points_gap(best, place).mean;
        self.match_cost(best, place).is_some_and(|cost| cost[0] > 2.0 * points)
    }

    /// The move with the best written difference, then the best margin, then the best rating.
    fn most_points(&self, places: impl Iterator<Item = usize>) -> Option<usize> {
        let key =
            |place: usize| (self.estimate.of(place).mean, self.margins[place], self.ratings[place]);
        places.reduce(|best, next| if key(next) > key(best) { next } else { best })
    }

    /// `leader`, unless one of `places` is better for the match.
    fn for_the_match(&self, leader: usize, places: &[usize]) -> usize {
        let better = places.iter().copied().filter(|&place| self.wins_more(place, leader));
        self.most_points(better).map_or(leader, |next| self.for_the_match(next, places))
    }

    /// Whether a card follows the conventions better than `leader`, and costs next to nothing.
    fn is_customary(&self, place: usize, leader: usize) -> bool {
        let info_set = &self.context.info_set;
        let Some(state) = &info_set.state else { return false };
        let signals = Signals::of(state, info_set.cards_left());
        let sign = |place: usize| {
            self.evaluation.candidates[place].choice.card().map_or(0.0, |card| signals.sign(card))
        };
        let ([cost, low, _], steps) =
            (self.estimate.interval(self.points_gap(leader, place)), sign(place) - sign(leader));
        steps > 0.0 && low < 0.0 && cost <= steps * CONVENTION_COST * self.multiplier
    }

    /// A bluff or a dominated card is never advised, and an unconventional card only if it is
    /// clearly better than its conventional equivalent.
    fn is_advisable(&self, place: usize) -> bool {
        let (candidates, info_set) = (&self.evaluation.candidates, &self.context.info_set);
        let (Move::Card(card), Some(state)) = (candidates[place].choice, &info_set.state) else {
            return self.ratings[place].is_some();
        };
        let usual = conventional(state, info_set.cards_left(), card);
        let beats = |usual: usize| {
            usual == place
                || candidates[usual].dominated_by.is_some()
                || self.estimate.interval(self.points_gap(place, usual))[1] > 0.0
        };
        candidates[place].dominated_by.is_none()
            && self.evaluation.place_of(Move::Card(usual)).is_none_or(beats)
    }

    fn summary(&self, place: usize, best: usize) -> Summary {
        let (candidate, estimate) = (&self.evaluation.candidates[place], &self.estimate);
        let chance = |happens: fn(&Worth) -> bool| {
            let flags = candidate.endings.iter().map(|ending| f64::from(happens(&ending.worth)));
            mean(flags, &self.weights).clamp(0.0, 1.0)
        };
        Summary {
            number: candidate.choice.number(),
            value: estimate.interval(estimate.of(place)),
            cost: estimate.interval(self.points_gap(best, place)),
            wins_cost: estimate.interval(self.equity_gap(best, place)),
            wins: estimate.of(self.ratings.len() + place).mean.clamp(0.0, 1.0),
            made: chance(Worth::is_made),
            inside: chance(Worth::is_inside),
            capot: chance(|worth| worth.is_capot),
            declares: chance(|worth| worth.declares),
            makes: chance(|worth| worth.declares && worth.is_made()),
            defeats: chance(|worth| !worth.declares && worth.is_inside()),
            own_capot: chance(|worth| worth.is_own_capot),
            is_natural: candidate.choice.card().is_some() || self.ratings[place].is_some(),
            is_dominated: candidate.dominated_by.is_some(),
        }
    }
}

impl Evaluation {
    /// The move to advise; `None` if that takes deals, and none has been tried.
    pub fn best(&self, context: &Context) -> Option<Move> {
        match &self.candidates[..] {
            [only] => Some(only.choice),
            all => Some(all[self.ranking(context)?.best()].choice),
        }
    }

    /// The results of the move to advise, and then of the others from the best down.
    pub fn summaries(&self, context: &Context) -> Option<Vec<Summary>> {
        let ranking = self.ranking(context)?;
        let (best, mut left) = (ranking.best(), Vec::from_iter(ranking.places()));
        let (mut next, mut summaries) = (Some(best), Vec::new());
        while let Some(place) = next {
            summaries.push(ranking.summary(place, best));
            left.retain(|&other| other != place);
            next =
                ranking.most_points(left.iter().copied()).map(|p| ranking.for_the_match(p, &left));
        }
        Some(summaries)
    }

    /// What `choice` costs against the best move in written points, with its interval.
    ///
    /// Where it clearly loses match equity, that counts as the points that are worth as much, if they
    /// are more. Where it is better for the match, the interval reaches down to zero.
    pub fn loss(&self, context: &Context, choice: Move) -> Option<[f64; 3]> {
        let place = self.place_of(choice)?;
        if self.best(context)? == choice {
            return Some([0.0; 3]);
        }
        let ranking = self.ranking(context)?;
        let Summary { mut cost, wins_cost, .. } = ranking.summary(place, ranking.best());
        if let Some(in_points) = ranking.match_cost(ranking.best(), place) {
            cost = if in_points[0] > cost[0] { in_points } else { cost };
        } else if -wins_cost[0] > EXCUSING_SHARE * ranking.equity_noise() {
            cost[1] = cost[1].min(0.0);
        }
        Some(if cost[0] > 0.0 { cost } else { [0.0; 3] })
    }

    pub(super) fn ranking<'a>(&'a self, context: &'a Context) -> Option<Ranking<'a>> {
        (!self.trials.is_empty()).then(|| Ranking::new(self, context))
    }
}
