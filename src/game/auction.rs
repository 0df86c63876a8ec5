//! The auction as a state machine. Its rules are in Python, which passes them in as a table of
//! stages.

use crate::game::card::Suit;
use crate::game::seat::{BySeat, Seat};
use crate::game::strain::Strain;

/// A call: the six bids from the lowest, then pass, contra and recontra.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Call {
    Clubs,
    Diamonds,
    Hearts,
    Spades,
    NoTrumps,
    AllTrumps,
    Pass,
    Contra,
    Recontra,
}

impl Call {
    /// Every call, in the order of their numbers.
    pub const ALL: [Self; 9] = [
        Self::Clubs,
        Self::Diamonds,
        Self::Hearts,
        Self::Spades,
        Self::NoTrumps,
        Self::AllTrumps,
        Self::Pass,
        Self::Contra,
        Self::Recontra,
    ];

    /// The bid of a suit.
    pub const fn of_suit(suit: Suit) -> Self {
        Self::ALL[suit as usize]
    }

    /// The strain that the call bids, if it is a bid.
    pub fn strain(self) -> Option<Strain> {
        Strain::ALL.get(self as usize).copied()
    }
}

/// A strain, the seat that bid it, and how often it has been doubled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Contract {
    pub strain: Strain,
    pub declarer: Seat,
    pub doublings: u8,
}

/// All that the rest of an auction depends on.
#[derive(Clone, Copy, Debug)]
pub struct Stage {
    /// The seat to call; `None` once the auction is over.
    pub turn: Option<Seat>,
    /// The contract if everybody passes from here.
    pub standing: Option<Contract>,
    /// For each legal call, the number of the stage that it leads to.
    pub next: [Option<u16>; Call::ALL.len()],
}

/// An auction so far.
#[derive(Clone, Copy, Debug)]
pub struct Auction<'a> {
    stages: &'a [Stage],
    stage: u16,
    record: Record,
}

/// A summary of the calls made so far.
#[derive(Clone, Copy, Debug)]
pub struct Record {
    /// The seat that calls first and leads.
    pub leader: Seat,
    /// Whether each seat has made each call.
    pub made: BySeat<[bool; Call::ALL.len()]>,
    /// Whether each seat passed when nobody had bid.
    pub declined_to_open: BySeat<bool>,
    /// For each seat, a bit for each strain on which it has called contra.
    pub doubled: BySeat<u8>,
    /// The passes since any other call.
    pub passes: u8,
}

impl<'a> Auction<'a> {
    /// The auction before any call. The first four `stages` are the four seats' openings.
    pub fn new(stages: &'a [Stage], leader: Seat) -> Self {
        let (made, declined_to_open, doubled) = Default::default();
        Self {
            stages,
            stage: leader as u16,
            record: Record { leader, made, declined_to_open, doubled, passes: 0 },
        }
    }

    /// The auction after `call`; `None` if the call is not legal.
    pub fn after(&self, call: Call) -> Option<Self> {
        let (seat, stage) = (self.turn()?, self.stage().next[call as usize]?);
        let mut record = self.record;
        record.made[seat][call as usize] = true;
        record.declined_to_open[seat] |= call == Call::Pass && self.standing().is_none();
        if let (Call::Contra, Some(contract)) = (call, self.standing()) {
            let bid = Strain::ALL.iter().position(|&strain| strain == contract.strain)?;
            record.doubled[seat] |= 1 << bid;
        }
        record.passes = if call == Call::Pass { record.passes + 1 } else { 0 };
        Some(Self { stage, record, ..*self })
    }

    /// Whether the seat on turn may make `call`.
    pub fn allows(&self, call: Call) -> bool {
        self.stage().next[call as usize].is_some()
    }

    /// The calls that the seat on turn may make.
    pub fn legal(&self) -> impl Iterator<Item = Call> + Clone {
        Call::ALL.into_iter().filter(|&call| self.allows(call))
    }

    /// The seat to call; `None` once the auction is over.
    pub fn turn(&self) -> Option<Seat> {
        self.stage().turn
    }

    /// The contract if everybody passes from here.
    pub fn standing(&self) -> Option<Contract> {
        self.stage().standing
    }

    /// Who has called what.
    pub fn record(&self) -> &Record {
        &self.record
    }

    fn stage(&self) -> &Stage {
        &self.stages[usize::from(self.stage)]
    }
}
