//! Probes whose target depends on the belots lost and on the capot.
//!
//! The written score is not always a function of the margin: the pot grows with every belot that
//! is announced, and a capot can cost its own team. Such a probe adds to North-South's gain an
//! amount that depends on how the deal ends. As tricks rule endings out, each side banks the part
//! of that amount that it can no longer lose, so the search still follows one number.

use super::bits::Bits;
use super::node::Remaining;
use super::place::Side;
use super::trick::TrickState;
use crate::game::seat::{ByTeam, Team};

/// How a deal ends, apart from its card points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bonuses {
    /// How many belots each team loses on a discard.
    pub lost: ByTeam<u8>,
    pub capot: Option<Team>,
}

impl Bonuses {
    /// Every belot is announced, and nobody makes a capot.
    pub const USUAL: Self = Self { lost: ByTeam([0, 0]), capot: None };

    /// Visits each way to lose any of the `pending` belots beyond those already `lost`, with each
    /// capot that is open and with none.
    #[inline(always)]
    pub fn for_each(
        lost: ByTeam<u8>,
        pending: ByTeam<u8>,
        may_capot: ByTeam<bool>,
        mut visit: impl FnMut(Self),
    ) {
        for ns in 0..pending.0[0] + 1 {
            for ew in 0..pending.0[1] + 1 {
                let lost = ByTeam([lost.0[0] + ns, lost.0[1] + ew]);
                visit(Self { lost, capot: None });
                for team in Team::ALL.into_iter().filter(|&team| may_capot[team]) {
                    visit(Self { lost, capot: Some(team) });
                }
            }
        }
    }
}

/// For each number of belots lost by each team, an amount for each capot and for none.
pub type Amounts = [[[i16; 3]; 5]; 5];

/// What North-South's gain is raised by, for each way to end.
#[derive(Clone, Copy, Default)]
pub struct Payoff {
    /// The amount for [`Bonuses::USUAL`].
    usual: i32,
    /// How much more each other is. Payoffs that agree in these share their proofs.
    pub amounts: Amounts,
    /// North-South's kings and queens, which tell whose a belot is.
    pub ns_belots: Bits,
}

/// The id of a [`Payoff`] and all that it needs to know of the tricks so far, as part of a table's
/// key. It is zero where no payoff is in force, or where the rest of the play cannot change it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress(pub u32);

impl Progress {
    pub fn new(id: u16, lost: ByTeam<u8>, may_capot: ByTeam<bool>, leaders: Team) -> Self {
        let ([ns, ew], [ns_capot, ew_capot]) = (lost.0.map(u32::from), may_capot.0.map(u32::from));
        Self(
            (u32::from(id) + 1) << 9
                | (leaders as u32) << 8
                | ew_capot << 7
                | ns_capot << 6
                | ew << 3
                | ns,
        )
    }

    fn id(self) -> u16 {
        (self.0 >> 9) as u16 - 1
    }

    fn lost(self) -> ByTeam<u8> {
        ByTeam([0, 3].map(|shift| (self.0 >> shift & 7) as u8))
    }

    fn may_capot(self) -> ByTeam<bool> {
        ByTeam([6, 7].map(|shift| self.0 >> shift & 1 != 0))
    }

    fn leaders(self) -> Team {
        Team::ALL[self.0 as usize >> 8 & 1]
    }
}

impl Payoff {
    pub fn get(&self, Bonuses { lost: ByTeam([ns, ew]), capot }: Bonuses) -> i32 {
        let capot = capot.map_or(2, |team| team as usize);
        self.usual + i32::from(self.amounts[usize::from(ns)][usize::from(ew)][capot])
    }

    /// The usual bonuses must be set first.
    pub fn set(
        &mut self,
        bonuses @ Bonuses { lost: ByTeam([ns, ew]), capot }: Bonuses,
        amount: i32,
    ) {
        if bonuses == Bonuses::USUAL {
            self.usual = amount;
        }
        let capot = capot.map_or(2, |team| team as usize);
        self.amounts[usize::from(ns)][usize::from(ew)][capot] = (amount - self.usual) as i16;
    }

    /// The least and the most that the amount can still be, with these `belots` in the hands.
    pub fn range(&self, progress: Progress, belots: Bits) -> (i32, i32) {
        let pending = self.count_by_team(belots).0.map(|cards| cards / 2);
        let (mut least, mut most) = (i32::MAX, i32::MIN);
        Bonuses::for_each(progress.lost(), ByTeam(pending), progress.may_capot(), |bonuses| {
            (least, most) = (least.min(self.get(bonuses)), most.max(self.get(bonuses)));
        });
        (least, most)
    }

    /// Takes what a full `trick` decides out of `remaining`, and returns the leading side's share.
    /// `belots` are those from before the trick.
    #[inline(never)]
    pub fn collect(
        &self,
        trick: &TrickState,
        belots: Bits,
        winners: Side,
        is_last: bool,
        remaining: &mut Remaining,
    ) -> i32 {
        let before = remaining.progress;
        let leaders = before.leaders();
        let winners = if winners == Side::Leaders { leaders } else { leaders.other() };
        let discarded = self.count_by_team((trick.cards & belots) - trick.led);
        let lost = ByTeam(Team::ALL.map(|team| before.lost()[team] + discarded[team]));
        let mut may_capot = before.may_capot();
        may_capot[winners.other()] = false;
        let after = Progress::new(before.id(), lost, may_capot, winners);

        let is_undecided =
            remaining.belots == belots && may_capot == before.may_capot() && !is_last;
        if is_undecided {
            remaining.progress = after;
            return 0;
        }
        let (least_before, most_before) = self.range(before, belots);
        let (least, most) = if is_last {
            let amount = self.get(Bonuses { lost, capot: may_capot[winners].then_some(winners) });
            (amount, amount)
        } else {
            self.range(after, remaining.belots)
        };
        remaining.total -= (most_before - least_before) - (most - least);
        remaining.payoff = (most - least) as i16;
        remaining.progress = if least < most { after } else { Progress::default() };
        ByTeam([least - least_before, most_before - most])[leaders]
    }

    fn count_by_team(&self, cards: Bits) -> ByTeam<u8> {
        ByTeam([cards & self.ns_belots, cards - self.ns_belots].map(|cards| cards.len() as u8))
    }
}
