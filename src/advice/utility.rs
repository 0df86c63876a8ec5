//! What the end of a round is worth to a team: its chance of the match, the written difference and
//! the margin.

use crate::game::auction::Contract;
use crate::game::seat::{ByTeam, Points, Seat, Team};
use crate::hidden::rollout::{RoundConfig, RoundResult};
use crate::solver::{Outcome, Scoring, ScoringRules};

/// The match equity that the networks count for a written point when they call. Without it, their
/// targets would say nothing once a match is decided.
const POINT_IN_A_MATCH: f64 = 0.004;
/// What the teams write in some typical deals.
const TYPICAL_DEALS: [(i32, i32); 6] = [(16, 0), (12, 5), (0, 16), (5, 12), (28, 0), (0, 28)];
/// The least spread of the match equity over those deals, so that points never become worthless.
const MIN_SPREAD: f64 = 0.04;

/// The chance of winning a match between equal teams, before a deal.
#[derive(Clone, Debug)]
pub struct EquityTable {
    /// By whether the team leads, the points that it needs, and those that the other needs.
    cells: Vec<f32>,
    furthest: usize,
}

impl EquityTable {
    /// The table with these cells; `None` unless they fill two squares.
    pub fn new(cells: Vec<f32>) -> Option<Self> {
        let side = (cells.len() / 2).isqrt();
        (side > 0 && cells.len() == 2 * side * side).then(|| Self { cells, furthest: side - 1 })
    }

    /// A team's equity once a deal is written. Either team is as likely to collect what hangs.
    pub fn after(&self, needs: [i64; 2], hanging: i64, leads_next: bool, may_end: bool) -> f64 {
        let [own, theirs] = needs;
        if may_end && own.min(theirs) <= 0 && own != theirs {
            return f64::from(own < theirs);
        }
        let before = |own, theirs| self.before(own, theirs, leads_next);
        (before(own - hanging, theirs) + before(own, theirs - hanging)) / 2.0
    }

    fn before(&self, own: i64, theirs: i64, leads: bool) -> f64 {
        // Past the target only the lead counts.
        let longer = (own.max(theirs) - own.min(theirs).min(0)) as f64;
        // In a match longer than the table, the lead counts by the square root of the distance.
        let furthest = self.furthest as f64;
        let lead = (theirs - own) as f64 * (furthest / longer.max(furthest)).sqrt();
        let longer = longer.min(furthest);
        let shorter = (longer - lead.abs()).max(0.0);
        let at = |need: usize| {
            let (side, need, longer) =
                (self.furthest + 1, need.min(self.furthest), longer as usize);
            let (own, theirs) = if lead > 0.0 { (need, longer) } else { (longer, need) };
            f64::from(self.cells[(usize::from(leads) * side + own) * side + theirs])
        };
        let (low, high) = (at(shorter as usize), at(shorter as usize + 1));
        low + shorter.fract() * (high - low)
    }
}

/// The end of a round, from one team's side.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Worth {
    /// The chance of the match; zero outside one.
    pub wins: f64,
    /// What the team writes, less what the other writes.
    pub written: i32,
    /// The same in points.
    pub margin: i32,
    /// Whether the team declared.
    pub declares: bool,
    /// Whether either team took every trick.
    pub is_capot: bool,
    /// Whether this team did.
    pub is_own_capot: bool,
}

impl Worth {
    /// Whether the declarers have more points.
    pub fn is_made(&self) -> bool {
        self.margin != 0 && (self.margin > 0) == self.declares
    }

    /// Whether they have fewer.
    pub fn is_inside(&self) -> bool {
        self.margin != 0 && (self.margin > 0) != self.declares
    }
}

/// Scores the ends of one round for one team.
#[derive(Clone, Copy)]
pub struct Utility<'a> {
    /// The match equities.
    pub table: &'a EquityTable,
    /// The rules of the score sheet.
    pub rules: ScoringRules,
    /// The round's settings.
    pub config: RoundConfig,
    /// The seat that calls first in this round.
    pub leader: Seat,
    /// The team whose utility this is.
    pub team: Team,
}

impl Utility<'_> {
    /// How `contract` will be written.
    pub fn scoring(&self, contract: Contract) -> Scoring {
        let total = |need: i32| self.rules.target.saturating_sub(need);
        Scoring {
            declarers: contract.declarer.team(),
            multiplier: 1 << contract.doublings,
            hanging: self.config.match_score.hanging,
            totals: self.config.match_score.needs.map(|needs| ByTeam(needs.0.map(total))),
            rules: self.rules,
        }
    }

    /// What `result` is worth.
    pub fn of(&self, result: RoundResult) -> Worth {
        let RoundResult { contract, points, capot } = result;
        let Some(contract) = contract else {
            let wins = self.wins(Points::default(), self.config.match_score.hanging, false);
            return Worth { wins, ..Worth::default() };
        };
        let (scoring, strain) = (self.scoring(contract), contract.strain);
        let write = |points| {
            scoring.written(
                strain,
                self.config.rules.capot_bonus(strain),
                Outcome { points, capot },
            )
        };
        let (written, sum) = (write(points), |points: Points| points.0.iter().sum::<i32>());
        // On a tie, what hangs is the part of the pot that nobody writes.
        let is_tie = points.margin() == 0;
        let hanging = if is_tie { sum(write(points + ByTeam([1, -1]))) - sum(written) } else { 0 };
        Worth {
            wins: self.wins(written, hanging, self.rules.win_on_capot || capot.is_none()),
            written: self.team.sign() * written.margin(),
            margin: self.team.sign() * points.margin(),
            declares: scoring.declarers == self.team,
            is_capot: capot.is_some(),
            is_own_capot: capot == Some(self.team),
        }
    }

    fn wins(&self, written: Points, hanging: i32, may_end: bool) -> f64 {
        self.config.match_score.needs.map_or(0.0, |needs| {
            let left = |team: Team| i64::from(needs[team]) - i64::from(written[team]);
            let (needs, leads_next) =
                ([self.team, self.team.other()].map(left), self.leader.team() != self.team);
            self.table.after(needs, hanging.into(), leads_next, may_end)
        })
    }

    /// The match equity of a written point: the ratio of their spreads over typical deals. It is
    /// zero outside a match.
    pub fn equity_per_point(&self) -> f64 {
        let spread = |values: [f64; TYPICAL_DEALS.len()]| {
            let mean = values.iter().sum::<f64>() / values.len() as f64;
            let squares = values.map(|value| (value - mean) * (value - mean));
            (squares.iter().sum::<f64>() / values.len() as f64).sqrt()
        };
        let equities = TYPICAL_DEALS.map(|(ns, ew)| self.wins(ByTeam([ns, ew]), 0, true));
        let points = TYPICAL_DEALS.map(|(ns, ew)| f64::from(ns - ew));
        let is_match = self.config.match_score.needs.is_some();
        f64::from(is_match) * spread(equities).max(MIN_SPREAD) / spread(points)
    }

    /// The match equity that counts as a written point in the cost of a move. It is never less than
    /// at 0:0, or a small chance in a lopsided match would count as more points than a deal holds.
    pub fn equity_per_point_lost(&self) -> f64 {
        let mut level = *self;
        level.config.match_score.needs = Some(ByTeam([self.rules.target; 2]));
        self.equity_per_point().max(level.equity_per_point())
    }

    /// What a written point and a whole match add to the networks' rating of a move. Cards, which
    /// have a `contract`, are rated for the undoubled score, and calls for the match too.
    pub fn rating_weights(&self, contract: Option<Contract>) -> [f64; 2] {
        match (contract, self.config.match_score.needs) {
            (Some(contract), _) => [1.0 / f64::from(1 << contract.doublings), 0.0],
            (None, None) => [1.0, 0.0],
            (None, Some(_)) => {
                let point = self.equity_per_point() + POINT_IN_A_MATCH;
                [POINT_IN_A_MATCH / point, 1.0 / point]
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A table in which each point of lead is worth a fifth of a per cent.
    fn table() -> EquityTable {
        let cell = |place: i32| 0.5 + 0.002 * (place % 201 - place / 201 % 201) as f32;
        EquityTable::new((0..2 * 201 * 201).map(cell).collect()).unwrap()
    }

    #[test]
    fn a_match_ends_only_when_the_rules_say_so() {
        let chance = |needs, may_end| table().after(needs, 0, true, may_end);
        assert_eq!([chance([0, 5], true), chance([-3, -9], true)], [1.0, 0.0]);
        assert_eq!(chance([-4, -4], true), 0.5);
        assert!((chance([-20, 25], false) - 0.59).abs() < 1e-6);
    }

    #[test]
    fn a_lead_counts_for_less_in_a_longer_match() {
        let chance = |needs| table().after(needs, 0, true, true);
        assert!(chance([110, 150]) > chance([960, 1000]));
        assert!(chance([999, 1000]) > chance([1000, 1000]));
    }
}
