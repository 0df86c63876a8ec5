//! The bonuses, and the choices between rule books that card play and declarations depend on.

use crate::game::strain::Strain;

/// The points for a king and queen of trumps in one hand.
pub const BELOT: i32 = 20;

const CAPOT: i32 = 90;

/// The rule variants that the core needs. The default is the `basic` preset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    /// The points for the last trick, before no trumps doubles them.
    pub last_trick: u8,
    /// Whether no trumps doubles the capot bonus too.
    pub no_trumps_doubles_capot: bool,
    /// Whether fours and runs are one contest, not two.
    pub fours_cancel_runs: bool,
    /// Whether length counts before the top card between two hundreds.
    pub longer_hundred_wins: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            last_trick: 10,
            no_trumps_doubles_capot: false,
            fours_cancel_runs: true,
            longer_hundred_wins: false,
        }
    }
}

impl Rules {
    /// The points for the last trick in `strain`.
    pub fn last_trick_bonus(self, strain: Strain) -> i32 {
        i32::from(self.last_trick) * strain.factor()
    }

    /// The points of all the cards and the last trick in `strain`.
    pub fn trick_points(self, strain: Strain) -> i32 {
        strain.pack_points() + self.last_trick_bonus(strain)
    }

    /// The points for all eight tricks in `strain`.
    pub fn capot_bonus(self, strain: Strain) -> i32 {
        if self.no_trumps_doubles_capot { CAPOT * strain.factor() } else { CAPOT }
    }
}
