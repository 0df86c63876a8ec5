//! Why a move is worse than the best: the fact about the unseen cards that decides most, and a
//! typical deal.

use super::estimate::{effective_count, mean};
use super::evaluation::Evaluation;
use super::ranking::Ranking;
use super::trial::{Context, Ending, Method, Trial};
use crate::game::card::{Card, Cards, Suit};
use crate::game::gifts::{better_equal, sure_winner};
use crate::game::seat::Seat;
use crate::hidden::info_set::Move;
use crate::solver::with_solver;

/// A sampled condition must stand out by this many standard errors, as about a hundred are tried.
const CONDITION_ERRORS: f64 = 3.0;
/// Among all the deals, it must explain this share of the variance of the loss.
const CONDITION_SHARE: f64 = 0.1;
/// Its deals must hold this share of the mean loss, or a move that always loses would look safe.
const CONDITION_LOSS: f64 = 0.25;

/// A fact about a seat's unseen cards.
#[derive(Clone, Copy, Debug)]
enum Condition {
    Void(Seat, Suit),
    Holds(Seat, Card),
}

/// A move against the best one. Seats, suits and moves are given by their numbers.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "python", derive(pyo3::IntoPyObject))]
pub struct Explanation {
    /// The chance that the move does worse: for the match, or else in written points.
    pub loses: f64,
    /// The chance that it does better.
    pub gains: f64,
    /// A typical deal: the hands in the auction.
    pub fives: [u32; 4],
    /// Its whole hands.
    pub hands: [u32; 4],
    /// Its calls and cards from the move on, and from the best move on.
    pub lines: [(Vec<u8>, Vec<u8>); 2],
    /// A card that is proved to be at least as good.
    pub dominated_by: Option<u8>,
    /// For a gift, whether the seat's team takes the trick.
    pub takes_trick: Option<bool>,
    /// Whether most of the loss is in the chance of the match, and not in written points.
    pub costs_the_match: bool,
    /// A seat, with `true` and a suit that it lacks, or with `false` and a card that it has. The
    /// fields below hold under this condition.
    pub condition: Option<(u8, bool, u8)>,
    /// The chance of the condition; 1 if there is none.
    pub chance: f64,
    /// The mean of the written points that the move loses.
    pub loss: f64,
    /// Whether the loss is always the same.
    pub is_constant: bool,
    /// Whether the card is always ruffed.
    pub is_ruffed: bool,
    /// Whether the contract is always made, or always inside, where the best move can change that.
    pub is_made: Option<bool>,
}

impl Evaluation {
    /// Each of `moves` against the best; `None` unless they have been tried.
    pub fn explain(&self, context: &Context, moves: &[Move]) -> Option<Vec<Explanation>> {
        let ranking = self.ranking(context)?;
        moves.iter().map(|&choice| self.explain_one(context, &ranking, choice)).collect()
    }

    fn explain_one(
        &self,
        context: &Context,
        ranking: &Ranking,
        choice: Move,
    ) -> Option<Explanation> {
        let (place, best_place) = (self.place_of(choice)?, ranking.best());
        let (own, best) = (&self.candidates[place], &self.candidates[best_place]);
        let pairs = || best.endings.iter().zip(&own.endings).map(|(b, o)| (b.worth, o.worth));
        let weights = self.weights();
        let share = |sign: f64| {
            let gaps = pairs().map(|(b, o)| (b.wins - o.wins, f64::from(b.written - o.written)));
            let flags = gaps.map(|(wins, written)| (sign * wins, sign * written) > (0.0, 0.0));
            mean(flags.map(f64::from), &weights).clamp(0.0, 1.0)
        };
        let losses: Vec<_> = pairs().map(|(b, o)| f64::from(b.written - o.written)).collect();

        let condition = self.telling_condition(context, &losses, &weights);
        let holds =
            |row: &usize| condition.is_none_or(|one| one.holds(context, &self.trials[*row]));
        let rows: Vec<_> = (0..losses.len()).filter(holds).collect();
        let within: Vec<_> = rows.iter().map(|&row| weights[row]).collect();
        let always = |endings: &[Ending], happens: &dyn Fn(&Ending) -> bool| {
            rows.iter().all(|&row| happens(&endings[row]))
        };
        let changes = |happens: &dyn Fn(&Ending) -> bool| {
            always(&own.endings, happens) && !always(&best.endings, happens)
        };
        let is_open = |row: usize| self.trials[row].method == Method::Open;
        let is_ruffed = |endings: &[Ending]| {
            let mut played = rows.iter().filter(|&&row| !is_open(row)).peekable();
            played.peek().is_some() && played.all(|&row| endings[row].is_ruffed)
        };

        let costs_the_match = ranking.costs_the_match(best_place, place);
        let equities: Vec<_> = pairs().map(|(b, o)| b.wins - o.wins).collect();
        let trial = &self.trials
            [typical(if costs_the_match { &equities } else { &losses }, &weights, &rows)];
        let line = |choice| {
            let (calls, cards) = with_solver(|solver| context.line(trial, choice, solver));
            (
                calls.iter().map(|&call| call as u8).collect(),
                cards.iter().map(|c| c.index()).collect(),
            )
        };
        let (hand, play) =
            (context.info_set.cards_left(), context.info_set.state.zip(choice.card()));
        Some(Explanation {
            loses: share(1.0),
            gains: share(-1.0),
            fives: trial.deal.fives.0.map(|hand| hand.0),
            hands: trial.deal.hands.0.map(|hand| hand.0),
            lines: [choice, best.choice].map(line),
            dominated_by: own.dominated_by.map(Card::index),
            takes_trick: play.and_then(|(state, card)| {
                better_equal(&state, hand, card)?;
                Some(sure_winner(&state, hand, card)? == context.utility.team)
            }),
            costs_the_match,
            condition: condition.map(|condition| match condition {
                Condition::Void(seat, suit) => (seat as u8, true, suit as u8),
                Condition::Holds(seat, card) => (seat as u8, false, card.index()),
            }),
            chance: within.iter().sum::<f64>() / weights.iter().sum::<f64>(),
            loss: mean(rows.iter().map(|&row| losses[row]), &within),
            is_constant: rows.iter().all(|&row| losses[row] == losses[rows[0]]),
            is_ruffed: is_ruffed(&own.endings) && !is_ruffed(&best.endings),
            is_made: (changes(&|end| end.worth.is_made() && !end.worth.declares).then_some(true))
                .or(changes(&|end| end.worth.is_inside() && end.worth.declares).then_some(false)),
        })
    }

    /// The condition under which the move loses, and which explains most of the losses' variance.
    fn telling_condition(
        &self,
        context: &Context,
        losses: &[f64],
        weights: &[f64],
    ) -> Option<Condition> {
        let (info_set, total) = (&context.info_set, weights.iter().sum::<f64>());
        let average = mean(losses.iter().copied(), weights);
        let variance = mean(losses.iter().map(|loss| (loss - average) * (loss - average)), weights);
        let others = || (1..4).map(|turns| info_set.seat.after(turns));
        let unseen = Cards::ALL - info_set.hand - info_set.played();
        let voids = others().flat_map(|seat| Suit::ALL.map(|suit| Condition::Void(seat, suit)));
        let cards = others().flat_map(|seat| unseen.iter().map(move |c| Condition::Holds(seat, c)));

        let sampled = CONDITION_ERRORS * CONDITION_ERRORS / effective_count(weights);
        let (mut best, mut most) = (None, if self.is_exact() { CONDITION_SHARE } else { sampled });
        for condition in voids.chain(cards) {
            let (mut weight, mut sum, mut count) = (0.0, 0.0, 0);
            for (trial, loss) in self.trials.iter().zip(losses) {
                if condition.holds(context, trial) {
                    weight += trial.deal.weight;
                    sum += trial.deal.weight * loss;
                    count += 1;
                }
            }
            let excess = sum / weight - average;
            let share = excess * excess * weight / (total - weight) / variance;
            let is_costly = excess > 0.0 && sum > (CONDITION_LOSS * average * total).max(0.0);
            if count < losses.len() && is_costly && variance > 0.0 && share > most {
                (best, most) = (Some(condition), share);
            }
        }
        best
    }
}

impl Condition {
    fn holds(self, context: &Context, trial: &Trial) -> bool {
        match self {
            Self::Void(seat, suit) => {
                (trial.deal.hands[seat] - context.info_set.played()).holding(suit) == 0
            }
            Self::Holds(seat, card) => trial.deal.hands[seat].contains(card),
        }
    }
}

/// Of `rows`, the one at the median of the losses, each weighted by its size too.
fn typical(losses: &[f64], weights: &[f64], rows: &[usize]) -> usize {
    let mut rows = rows.to_vec();
    rows.sort_by(|&one, &other| losses[one].total_cmp(&losses[other]));
    let size = |row: usize| losses[row].max(0.0) * weights[row];
    let mut left = rows.iter().map(|&row| size(row)).sum::<f64>() / 2.0;
    let is_middle = |&row: &usize| {
        left -= size(row);
        left < 0.0
    };
    rows.iter().copied().find(is_middle).unwrap_or(rows[rows.len() - 1])
}
