//! The written score, as the solver needs it to compare two outcomes.
//!
//! The Python package owns this rule. Its tests check this form against its own.

use super::Outcome;
use crate::game::seat::{ByTeam, Points, Team};
use crate::game::strain::Strain;

/// A result of the match outweighs any written difference, which is below this.
const MATCH: i64 = 1 << 36;

/// The rule variants that decide what is written, and when a match ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScoringRules {
    /// Whether the team with fewer points rounds up, where both could.
    pub fewer_rounds_up: bool,
    /// Whether a contra multiplies the capot bonus too.
    pub contra_multiplies_capot: bool,
    /// Whether a deal with a capot is written as if undoubled.
    pub capot_cancels_contra: bool,
    /// Whether a match can end on a capot.
    pub win_on_capot: bool,
    /// The written points that win a match.
    pub target: i32,
}

impl Default for ScoringRules {
    fn default() -> Self {
        Self {
            fewer_rounds_up: false,
            contra_multiplies_capot: true,
            capot_cancels_contra: false,
            win_on_capot: true,
            target: 151,
        }
    }
}

/// How a deal will be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scoring {
    /// The team that made the last bid.
    pub declarers: Team,
    /// 1, or 2 for a contra and 4 for a recontra.
    pub multiplier: i32,
    /// The written points that hang from earlier deals.
    pub hanging: i32,
    /// The match score before the deal, if the teams play for the match.
    pub totals: Option<Points>,
    /// The rule variants.
    pub rules: ScoringRules,
}

impl Scoring {
    /// An undoubled contract under the `basic` rules, outside a match.
    pub fn new(declarers: Team) -> Self {
        Self { declarers, multiplier: 1, hanging: 0, totals: None, rules: ScoringRules::default() }
    }

    /// What each team writes. `capot_bonus` is what a capot is worth in the strain.
    ///
    /// ```
    /// use belot::game::{seat::{ByTeam, Team}, strain::Strain};
    /// use belot::solver::{Outcome, Scoring};
    ///
    /// let outcome = Outcome { points: ByTeam([134, 124]), capot: None };
    /// let written = Scoring::new(Team::NorthSouth).written(Strain::AllTrumps, 90, outcome);
    /// assert_eq!(written, ByTeam([14, 12]));
    /// ```
    #[inline]
    pub fn written(&self, strain: Strain, capot_bonus: i32, outcome: Outcome) -> Points {
        let (own, theirs) =
            (outcome.points[self.declarers], outcome.points[self.declarers.other()]);
        let is_capot = outcome.capot.is_some();
        let multiplier =
            if is_capot && self.rules.capot_cancels_contra { 1 } else { self.multiplier };
        let unmultiplied =
            i32::from(is_capot && !self.rules.contra_multiplies_capot) * capot_bonus / 10;
        let pot =
            ((own + theirs + 5) / 10 - unmultiplied) * multiplier + unmultiplied + self.hanging;

        let last_digit_down = match strain {
            Strain::Suit(_) => 6,
            Strain::NoTrumps => 5,
            Strain::AllTrumps => 4,
        } - i32::from(own > theirs && self.rules.fewer_rounds_up);
        let defenders = match (own < theirs, multiplier) {
            (true, _) => pot,
            (false, 1) => (theirs + 9 - last_digit_down) / 10,
            (false, _) => 0,
        };
        let declarers = if own > theirs { pot - defenders } else { 0 };
        ByTeam(match self.declarers {
            Team::NorthSouth => [declarers, defenders],
            Team::EastWest => [defenders, declarers],
        })
    }

    /// What North-South maximise: the result of the match, and then the written difference.
    #[inline]
    pub fn utility(&self, strain: Strain, capot_bonus: i32, outcome: Outcome) -> i64 {
        let written = self.written(strain, capot_bonus, outcome);
        let result = self.totals.map_or(0, |totals| {
            let [ns, ew] = Team::ALL.map(|team| i64::from(totals[team]) + i64::from(written[team]));
            let may_end = self.rules.win_on_capot || outcome.capot.is_none();
            i64::from(may_end && ns.max(ew) >= self.rules.target.into()) * (ns - ew).signum()
        });
        result * MATCH + i64::from(written.margin())
    }

    /// The written difference within a [`Self::utility`].
    pub fn difference(utility: i64) -> i32 {
        ((utility + MATCH / 2).rem_euclid(MATCH) - MATCH / 2) as i32
    }
}
