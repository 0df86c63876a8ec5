//! The solver against the plain searches: as a whole, and one shortcut or bound at a time.

use std::ops::RangeInclusive;

use super::bits::Bits;
use super::node::{Node, Remaining, State};
use super::place::{Place, Side};
use super::relevance::Proof;
use super::search::{Search, SearchState, Shortcut, Start};
use super::strain::{AllTrumps, NoTrumps, OneTrump, StrainKind, bit_of, bits_of};
use super::trick::TrickState;
use super::*;
use crate::cpu::Portable;
use crate::game::card::{Cards, Suit};
use crate::game::declaration::declared_points;
use crate::game::rules::Rules;
use crate::game::seat::{BySeat, Seat};
use crate::game::strain::Strain;
use crate::random::Random;
use crate::testing::oracle::{alpha_beta, minimax};
use crate::testing::{checks, positions};

/// Endings of every strain with up to `tricks` tricks left, belots and capots among them.
fn endings(count: u64, tricks: usize) -> impl Iterator<Item = Position> {
    (0..count).map(move |trial| {
        positions::ending(&mut Random::new(1, trial), Strain::ALL[trial as usize % 6], tricks)
    })
}

#[test]
fn the_endings_have_capots_made_and_belots_lost() {
    let mut solver = Solver::default();
    let (mut capots, mut lost_belots) = (0, 0);
    for start in endings(600, 4) {
        let end =
            solver.best_line(&start, None).into_iter().fold(start, |now, card| now.after(card));
        let announced = |position: Position| position.breakdown().belots.0.iter().sum::<i32>();
        capots += i32::from(end.capot().is_some());
        lost_belots += i32::from(announced(end) < announced(start) + start.belot_points_left());
    }
    assert!(capots >= 20 && lost_belots >= 3, "{capots} capots, {lost_belots} lost belots");
}

#[test]
fn alpha_beta_is_minimax_whatever_its_guess() {
    for position in endings(300, 4) {
        let margin = minimax(&position);
        for guess in [0, margin - 2, margin, margin + 2] {
            assert_eq!(alpha_beta(&position, guess), margin, "{position:?}");
        }
    }
}

#[test]
fn each_shortcut_alone_is_taken_and_keeps_the_value() {
    use Shortcut::*;
    let cases: Vec<_> = endings(600, 4)
        .chain(endings(3000, 3))
        .map(|position| (position, minimax(&position)))
        .collect();
    let nodes_with = |shortcuts: &[Shortcut]| {
        let mut solver = Solver::default();
        solver.prober.state.only = Some(shortcuts.to_vec());
        let nodes = cases.iter().map(|(position, margin)| {
            assert_eq!(solver.margin(position), *margin, "{shortcuts:?} in {position:?}");
            solver.nodes()
        });
        nodes.sum::<u64>()
    };
    let plain = nodes_with(&[]);
    for shortcut in
        [Table, Cashing, TopTrumps, LosingLeads, LastTrick, TwoTricks, Equivalence, Killers]
    {
        assert_ne!(nodes_with(&[shortcut]), plain, "{shortcut:?} was never taken");
    }
}

#[test]
fn every_question_has_the_plain_answer() {
    for mut solver in AnyCpu::available().into_iter().map(Solver::on) {
        for position in endings(600, 5) {
            assert_eq!(checks::fault_in_value(&mut solver, &position), None, "{position:?}");
            assert_eq!(checks::fault_in_cards(&mut solver, &position), None, "{position:?}");
        }
    }
}

#[test]
fn whole_deals_have_the_plain_margin_although_the_table_overflows() {
    let mut solver = Solver::default();
    for trial in 0..6 {
        let position =
            positions::whole_deal(&mut Random::new(2, trial), Strain::ALL[trial as usize % 6]);
        assert_eq!(checks::fault_in_value(&mut solver, &position), None, "{position:?}");
    }
}

#[test]
fn endings_have_the_score_of_plain_minimax() {
    let mut solvers: Vec<_> = AnyCpu::available().into_iter().map(Solver::on).collect();
    let (mut not_the_margins, mut losing_capots) = (0, 0);
    for trial in 0..3000 {
        let (position, scoring) =
            positions::ending_to_score(&mut Random::new(5, trial), 3 + usize::from(trial % 8 == 0));
        solvers.rotate_left(1);
        let solver = &mut solvers[0];
        let fault = checks::fault_in_ending_score(solver, &position, &scoring);
        assert_eq!(fault, None, "{position:?} {scoring:?}");
        let [for_margin, for_score] =
            [None, Some(&scoring)].map(|scoring| solver.outcome(&position, scoring));
        not_the_margins += i32::from(for_margin != for_score);
        losing_capots += i32::from(
            for_margin.capot.is_some_and(|team| team.sign() * for_margin.points.margin() < 0),
        );
    }
    assert!(not_the_margins >= 50 && losing_capots >= 20, "{not_the_margins}, {losing_capots}");
}

#[test]
fn longer_positions_have_the_score_of_plain_alpha_beta() {
    let mut solver = Solver::default();
    for trial in 0..200 {
        let tricks = if trial < 4 { 8 } else { 5 + trial as usize % 2 };
        let (position, scoring) = positions::ending_to_score(&mut Random::new(6, trial), tricks);
        assert_eq!(
            checks::fault_in_score(&mut solver, &position, &scoring),
            None,
            "{position:?} {scoring:?}"
        );
    }
}

#[test]
fn shared_proofs_change_no_value() {
    let mut solver = Solver::default();
    for trial in 0..18 {
        let random = &mut Random::new(7, trial);
        let (deal, scoring) = (
            positions::whole_deal(random, Strain::ALL[3 + trial as usize % 3]),
            positions::scoring(random),
        );
        let deals = positions::neighbours(random, &deal, 7);
        let team = scoring.declarers;
        for goal in [Goal::Margin, Goal::Makes(team), Goal::Capot(team), Goal::Score(&scoring)] {
            let fault = checks::fault_in_sharing(&mut solver, &deals, goal, trial % 5 == 0);
            assert!(fault.is_none(), "{goal:?} {fault:?}");
        }
    }
}

#[test]
fn a_finished_position_has_its_own_margin() {
    let mut solver = Solver::default();
    let start = endings(1, 3).next().unwrap();
    let end = solver.best_line(&start, None).into_iter().fold(start, |now, card| now.after(card));
    let margin = end.points().margin();
    assert_eq!(solver.margin(&end), margin);
    assert!(solver.reaches(&end, margin) && !solver.reaches(&end, margin + 1));
    assert_eq!((solver.best_line(&end, None), solver.card_margins(&end)), (vec![], vec![]));
}

/// An ending with South on lead and no belots, in both forms.
fn node_and_position<K: StrainKind>(hands: [Bits; 4], strain: Strain) -> (Node, Position) {
    let cards = |hand| Cards::ALL.iter().filter(|&card| bit_of(card, strain).meets(hand)).collect();
    let position = Position::new(BySeat(hands.map(cards)), strain, Seat::South, Rules::default());
    let position = position.unwrap().without_belots(Cards::ALL);
    let remaining = Remaining::of_cards(position.card_points_left());
    (Node::new::<K>(State::new::<K>(hands, remaining)), position)
}

/// Checks that a side is sure of a bound in each ending, and still is, less the falls in points,
/// when the cards that the bound calls low are dealt again within their suits.
fn assert_sound<K: StrainKind>(strain: Strain, side: Team, bound: fn(&Node) -> Proof) {
    assert_sound_after::<K>(strain, side, 2..=4, |node| (Bits::ALL, bound(node)));
}

/// The same for a bound that holds only if one of some suits is led.
fn assert_sound_after<K: StrainKind>(
    strain: Strain,
    side: Team,
    tricks: RangeInclusive<usize>,
    bound: impl Fn(&Node) -> (Bits, Proof),
) {
    let gain = |position: &Position, suits: Bits| {
        let leads = position.legal().iter().filter(|&card| bit_of(card, strain).meets(suits));
        let margin = leads.map(|card| alpha_beta(&position.after(card), 0)).max().unwrap();
        (position.card_points_left() + side.sign() * margin) / 2
    };
    const TRIALS: u64 = 10_000;
    let mut useful = 0;
    for trial in 0..TRIALS {
        let mut random = Random::new(3, trial);
        let hands = positions::hands(
            &mut random,
            strain,
            tricks.start() + trial as usize % tricks.clone().count(),
        );
        let (node, position) =
            node_and_position::<K>(hands.0.map(|hand| bits_of(hand, strain)), strain);
        let (suits, proof) = bound(&node);
        if proof.bound == 0 {
            continue;
        }
        assert!(proof.bound <= gain(&position, suits), "{position:?}");
        useful += 1;

        let low = node.live - proof.relevant.and_above();
        let mut hands = node.hands.map(|hand| hand - low);
        for suit in Bits::SUITS {
            let mut cards: Vec<_> = (low & suit).iter().collect();
            random.shuffle(&mut cards);
            for (old, new) in (low & suit).iter().zip(cards) {
                hands[node.hands.iter().position(|hand| hand.meets(old)).unwrap()] |= new;
            }
        }
        let (other, position) = node_and_position::<K>(hands, strain);
        let falls = operations::Operations::point_loss(Portable, &node.values, &other.values);
        assert!(proof.bound - falls <= gain(&position, suits), "{position:?}");
    }
    assert!(useful > TRIALS / 10, "the bound found points only {useful} times");
}

const HEARTS: Strain = Strain::Suit(Suit::Hearts);

#[test]
fn the_last_two_tricks_are_exact_whatever_the_order_of_the_low_cards() {
    fn check<K: StrainKind>(strain: Strain) {
        let solve =
            |node: &Node, need| ending::two_tricks::<K>(node.hands, node.remaining.total, need);
        for side in Team::ALL {
            assert_sound_after::<K>(strain, side, 2..=2, |node| {
                let total = node.remaining.total;
                let gain =
                    (1..=total).take_while(|&need| solve(node, need).bound >= need).count() as i32;
                let proof = match side {
                    Team::NorthSouth if gain > 0 => solve(node, gain),
                    Team::EastWest if gain < total => {
                        Proof { bound: total - gain, ..solve(node, gain + 1) }
                    }
                    _ => Proof::of_any_cards(0),
                };
                (Bits::ALL, proof)
            });
        }
    }
    check::<OneTrump>(HEARTS);
    check::<NoTrumps>(Strain::NoTrumps);
    check::<AllTrumps>(Strain::AllTrumps);
}

#[test]
fn a_replay_gives_the_position_that_the_play_does_in_any_deal() {
    let mut fitting = 0;
    for trial in 0..20_000 {
        let random = &mut Random::new(8, trial);
        let (strain, rules) = (Strain::ALL[trial as usize % 6], Rules::default());
        let mut hands = positions::hands(random, strain, 8);
        let start = |hands| Position::new(hands, strain, Seat::East, rules).unwrap();
        let end = (0..random.below(32))
            .fold(start(hands), |now, _| now.after(positions::any_card(random, &now)));
        let numbers = end.played().iter().map(|card| card.index() as i8).chain([-1, -1]);
        let replay = rows::Replay::new(strain, Seat::East, rules, numbers).unwrap();

        // Two seats exchange a card, which may break a duty, or make or part a belot.
        let seat = Seat::ALL[random.below(4) as usize];
        let seats = [seat, seat.after(1 + random.below(3) as usize)];
        let cards =
            seats.map(|seat| end.hands()[seat].iter().last().map_or(Cards::NONE, Cards::from));
        for (seat, [given, taken]) in seats.into_iter().zip([cards, [cards[1], cards[0]]]) {
            hands[seat] = (hands[seat] - given) | taken;
        }
        let quiet_belots = Cards(random.word() as u32 & random.word() as u32);
        let played = Position::new(hands, strain, Seat::East, rules)
            .and_then(|start| {
                start.without_belots(quiet_belots).play_all(end.played().iter().copied())
            })
            .map(|position| position.with_declarations(declared_points(hands, strain, rules)));
        let replayed =
            replay.position(hands, &rows::Heard::new(BySeat([None; 4]), quiet_belots, rules));
        fitting += u32::from(replayed.is_some());
        let facts = |now: Position| {
            (
                now.hands(),
                now.breakdown(),
                now.pending_belots(),
                now.announced_belots().collect::<Vec<_>>(),
            )
        };
        assert_eq!(replayed.map(facts), played.ok().map(facts), "{end:?}");
    }
    assert!((5_000..15_000).contains(&fitting), "{fitting}");
}

#[test]
fn top_trumps_are_sure() {
    assert_sound::<OneTrump>(HEARTS, Team::EastWest, |node| {
        bounds::top_trumps::<OneTrump>(node.side(Side::Others), node.side(Side::Leaders))
    });
}

#[test]
fn what_the_leader_can_cash_is_sure() {
    fn cashing<K: StrainKind>(node: &Node) -> Proof {
        bounds::cashing::<K>(node, 0)
    }
    assert_sound::<OneTrump>(HEARTS, Team::NorthSouth, cashing::<OneTrump>);
    assert_sound::<NoTrumps>(Strain::NoTrumps, Team::NorthSouth, cashing::<NoTrumps>);
    assert_sound::<AllTrumps>(Strain::AllTrumps, Team::NorthSouth, cashing::<AllTrumps>);
}

#[test]
fn a_losing_lead_is_sure_to_lose_the_opponents_run() {
    fn check<K: StrainKind>(strain: Strain, pick: fn(Bits) -> Bits) {
        assert_sound_after::<K>(strain, Team::EastWest, 2..=4, |node| {
            match pick(node.hands[Place::Leader] & bounds::losing_suits::<K>(node)) {
                Bits::NONE => (Bits::ALL, Proof::of_any_cards(0)),
                lead => bounds::losing_leads::<K>(node, lead.suit(), 0),
            }
        });
    }
    check::<OneTrump>(HEARTS, Bits::lowest);
    check::<OneTrump>(HEARTS, Bits::highest);
    check::<NoTrumps>(Strain::NoTrumps, Bits::lowest);
    check::<AllTrumps>(Strain::AllTrumps, Bits::lowest);
}

/// This is all that the table and equivalent cards rely on.
#[test]
fn a_searchs_proof_holds_whatever_the_order_of_the_low_cards() {
    /// The proof of the most that the leading side can gain, or else that the other side can.
    fn tightest<K: StrainKind, const FOR_LEADERS: bool>(node: &Node) -> Proof {
        let mut state = SearchState::default();
        let mut search = Search::<K, _>::new(Portable, &mut state);
        let start = Start { allowed: [Bits::ALL; 4], capot_side: Side::Leaders, wants_card: false };
        let mut reached = Proof::of_any_cards(0);
        loop {
            let (proof, _) = search.answer(node, reached.bound + 1, start);
            if proof.bound <= reached.bound {
                let others = Proof { bound: node.remaining.total - proof.bound, ..proof };
                return if FOR_LEADERS { reached } else { others };
            }
            reached = proof;
        }
    }
    fn check<K: StrainKind>(strain: Strain) {
        assert_sound::<K>(strain, Team::NorthSouth, tightest::<K, true>);
        assert_sound::<K>(strain, Team::EastWest, tightest::<K, false>);
    }
    check::<OneTrump>(HEARTS);
    check::<NoTrumps>(Strain::NoTrumps);
    check::<AllTrumps>(Strain::AllTrumps);
}

#[test]
fn the_searchs_tricks_follow_the_rules() {
    fn check<K: StrainKind>(strain: Strain) {
        for trial in 0..5000 {
            let mut random = Random::new(4, trial);
            let hands = positions::hands(&mut random, strain, 1 + trial as usize % 8);
            let (node, mut position) =
                node_and_position::<K>(hands.0.map(|hand| bits_of(hand, strain)), strain);
            let mut trick = TrickState::default();
            for place in Place::ALL {
                assert_eq!(trick.legal::<K>(&node, place), bits_of(position.legal(), strain));
                let card = positions::any_card(&mut random, &position);
                (trick, position) =
                    (trick.with::<K>(place, bit_of(card, strain)), position.after(card));
            }
            let winner = node.holder(trick.best);
            assert_eq!(Seat::ALL[winner], position.turn());
            assert_eq!(trick.pot(), K::sum(trick.cards));
            let hands = node.hands_from(winner).map(|hand| hand - trick.cards);
            let next = node.after(Portable, &trick, winner, node.remaining);
            assert_eq!(next, State::new::<K>(hands, node.remaining));
        }
    }
    check::<OneTrump>(HEARTS);
    check::<NoTrumps>(Strain::NoTrumps);
    check::<AllTrumps>(Strain::AllTrumps);
}
