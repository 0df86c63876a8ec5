//! Every way in which a position can end, and what a margin says about their utility.

use std::cmp::Reverse;

use super::Outcome;
use super::node::HALF_BELOT;
use super::payoff::{Bonuses, Payoff};
use super::scoring::Scoring;
use crate::game::position::Position;
use crate::game::rules::BELOT;
use crate::game::seat::{ByTeam, Points, Seat, Team};
use crate::game::strain::Strain;

/// Where the margin breaks ties, it takes this many low bits of a utility.
const MARGIN_BITS: u32 = 20;

/// The outcomes of an unfinished position. Each is some [`Bonuses`] and North-South's share of the
/// card points left. For the same bonuses, a larger share is never worth less to them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Outcomes {
    strain: Strain,
    /// The points so far, with every belot that is still to come.
    points: Points,
    card_points: i32,
    /// The belots that can still be lost.
    losable: ByTeam<u8>,
    may_capot: ByTeam<bool>,
    capot_bonus: i32,
}

impl Outcomes {
    pub fn new(position: &Position) -> Self {
        let (strain, hands) = (position.strain(), position.hands());
        let belots = Team::ALL.map(|team| {
            let seat = Seat::ALL[team as usize];
            ((hands[seat] | hands[seat.after(2)]) & position.pending_belots()).len() as u8 / 2
        });
        Self {
            strain,
            points: position.points() + ByTeam(belots.map(|count| BELOT * i32::from(count))),
            card_points: position.card_points_left(),
            losable: ByTeam(if strain == Strain::AllTrumps { belots } else { [0, 0] }),
            may_capot: ByTeam(Team::ALL.map(|team| position.may_capot(team))),
            capot_bonus: position.capot_bonus(),
        }
    }

    /// The outcome with this margin. There is only one if no belot can be lost.
    pub fn with_margin(&self, margin: i32) -> Outcome {
        let share = self.share_for(Bonuses::USUAL, margin);
        let capot = match share {
            ..0 => Some(Team::EastWest),
            _ => (share > self.card_points).then_some(Team::NorthSouth),
        };
        self.outcome(Bonuses { capot, ..Bonuses::USUAL }, share.clamp(0, self.card_points))
    }

    #[inline(always)]
    fn outcome(&self, bonuses: Bonuses, share: i32) -> Outcome {
        let mut points = self.points + ByTeam([share, self.card_points - share]);
        for team in Team::ALL {
            points[team] -= BELOT * i32::from(bonuses.lost[team]);
            points[team] += self.capot_bonus * i32::from(bonuses.capot == Some(team));
        }
        Outcome { points, capot: bonuses.capot }
    }

    /// The share, possible or not, that gives `margin`. Each point of it adds two.
    #[inline(always)]
    fn share_for(&self, bonuses: Bonuses, margin: i32) -> i32 {
        (margin - self.outcome(bonuses, 0).points.margin()) >> 1
    }

    /// Visits all bonuses, each with the least and the most that North-South's share can be.
    #[inline(always)]
    fn for_each(&self, mut visit: impl FnMut(Bonuses, i32, i32)) {
        Bonuses::for_each(
            ByTeam([0, 0]),
            self.losable,
            self.may_capot,
            #[inline(always)]
            |bonuses| {
                let least = self.card_points * i32::from(bonuses.capot == Some(Team::NorthSouth));
                let most = self.card_points * i32::from(bonuses.capot != Some(Team::EastWest));
                visit(bonuses, least, most);
            },
        );
    }

    /// North-South's gain from belots, as the search counts it.
    fn belot_gain(&self, Bonuses { lost: ByTeam([ns, ew]), .. }: Bonuses) -> i32 {
        HALF_BELOT * i32::from(self.losable[Team::NorthSouth] - ns + ew)
    }
}

/// A run of margins that are sure of the same utility.
#[derive(Clone, Copy)]
pub struct Step {
    /// The first margin above the run.
    pub end: i32,
    pub utility: i64,
    /// Whether no outcome with such a margin is worth more.
    pub is_exact: bool,
}

/// What each outcome of a position is worth to North-South.
pub struct Utility<'a> {
    outcomes: Outcomes,
    scoring: &'a Scoring,
    /// Whether the margin decides between equal scores.
    breaks_ties: bool,
}

impl<'a> Utility<'a> {
    /// [`Scoring::utility`].
    pub fn of_score(position: &Position, scoring: &'a Scoring) -> Self {
        Self { outcomes: Outcomes::new(position), scoring, breaks_ties: false }
    }

    /// The same, and then the margin.
    pub fn of_score_and_margin(position: &Position, scoring: &'a Scoring) -> Self {
        Self { breaks_ties: true, ..Self::of_score(position, scoring) }
    }

    /// All that a utility of the score depends on.
    pub fn key(&self) -> (Outcomes, Scoring) {
        (self.outcomes, *self.scoring)
    }

    /// The margin within a utility of [`Self::of_score_and_margin`].
    pub fn margin(utility: i64) -> i32 {
        (utility << (64 - MARGIN_BITS) >> (64 - MARGIN_BITS)) as i32
    }

    #[inline(always)]
    fn of(&self, bonuses: Bonuses, share: i32) -> i64 {
        let outcomes = &self.outcomes;
        let outcome = outcomes.outcome(bonuses, share);
        let score = self.scoring.utility(outcomes.strain, outcomes.capot_bonus, outcome);
        if self.breaks_ties {
            (score << MARGIN_BITS) + i64::from(outcome.points.margin())
        } else {
            score
        }
    }

    /// The utility near `margin` if every belot is announced, which is the likeliest end.
    pub fn usual(&self, margin: i32) -> i64 {
        let Outcome { capot, .. } = self.outcomes.with_margin(margin);
        let share = self.outcomes.share_for(Bonuses::USUAL, margin);
        self.of(Bonuses { capot, ..Bonuses::USUAL }, share.clamp(0, self.outcomes.card_points))
    }

    /// The least utility of any outcome with at least this margin.
    pub fn at_least(&self, margin: i32) -> i64 {
        self.least_from(|bonuses| self.outcomes.share_for(bonuses, margin + 1))
    }

    /// Fills `steps` with those of [`Self::at_least`], lowest first.
    pub fn find_steps(&self, steps: &mut Vec<Step>) {
        steps.clear();
        self.outcomes.for_each(
            #[inline(always)]
            |bonuses, least, most| {
                let floor = self.outcomes.outcome(bonuses, 0).points.margin();
                let of = |share| self.of(bonuses, share);
                let (mut share, mut utility, last) = (least, of(least), of(most));
                while utility < last {
                    // Most steps are ten points apart.
                    let is_usual = share + 10 <= most && of(share + 9) == utility;
                    let next = if is_usual && of(share + 10) > utility {
                        share + 10
                    } else {
                        first_where(share + 1, most, |share| of(share) > utility)
                    };
                    steps.push(Step { end: floor + 2 * next - 1, utility, is_exact: true });
                    (share, utility) = (next, of(next));
                }
                steps.push(Step { end: floor + 2 * most + 1, utility: last, is_exact: true });
            },
        );
        // Keep those that are worth less than every one that ends later.
        steps.sort_unstable_by_key(|step| (Reverse(step.end), step.utility));
        steps.dedup_by(|lower, higher| lower.utility >= higher.utility);
        steps.reverse();
        if self.outcomes.losable != ByTeam([0, 0]) || self.outcomes.may_capot != ByTeam([false; 2])
        {
            for step in steps {
                step.is_exact = self.at_most(step.end - 1) == step.utility;
            }
        }
    }

    /// The most utility of any outcome with at most this margin.
    pub fn at_most(&self, margin: i32) -> i64 {
        self.most_up_to(|bonuses| self.outcomes.share_for(bonuses, margin))
    }

    /// The payoff under which North-South's gain is zero or more in exactly the outcomes that are
    /// worth `target`.
    pub fn payoff(&self, target: i64) -> Payoff {
        let (mut payoff, outcomes) = (Payoff::default(), &self.outcomes);
        outcomes.for_each(|bonuses, least, most| {
            let need = first_where(least, most + 1, |share| self.of(bonuses, share) >= target);
            let amount = -need - outcomes.belot_gain(bonuses);
            // A capot gets the amount without it where that is right too, so that it is not at stake.
            let without = payoff.get(Bonuses { capot: None, ..bonuses });
            payoff.set(
                bonuses,
                match bonuses.capot {
                    None => amount,
                    Some(_) if need == least => amount.max(without),
                    Some(_) => amount.min(without),
                },
            );
        });
        payoff
    }

    /// The bound on the utility that follows from one on North-South's gain under `payoff`: a lower
    /// bound if that gain is zero or more, and else an upper bound.
    pub fn bound(&self, payoff: &Payoff, gain: i32) -> i64 {
        let share = |bonuses| gain - payoff.get(bonuses) - self.outcomes.belot_gain(bonuses);
        if gain >= 0 { self.least_from(share) } else { self.most_up_to(share) }
    }

    #[inline(always)]
    fn least_from(&self, share: impl Fn(Bonuses) -> i32) -> i64 {
        let mut utility = i64::MAX;
        self.outcomes.for_each(
            #[inline(always)]
            |bonuses, least, most| {
                if share(bonuses) <= most {
                    utility = utility.min(self.of(bonuses, share(bonuses).max(least)));
                }
            },
        );
        utility
    }

    #[inline(always)]
    fn most_up_to(&self, share: impl Fn(Bonuses) -> i32) -> i64 {
        let mut utility = i64::MIN;
        self.outcomes.for_each(
            #[inline(always)]
            |bonuses, least, most| {
                if share(bonuses) >= least {
                    utility = utility.max(self.of(bonuses, share(bonuses).min(most)));
                }
            },
        );
        utility
    }
}

/// The first number from `start` for which a monotone `test` holds, or `end` if none before it does.
fn first_where(mut start: i32, mut end: i32, test: impl Fn(i32) -> bool) -> i32 {
    while start < end {
        let middle = start + (end - start) / 2;
        (start, end) = if test(middle) { (start, middle) } else { (middle + 1, end) };
    }
    start
}
