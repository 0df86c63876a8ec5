use std::collections::{HashMap, HashSet};

use super::*;
use crate::game::announcement::Declared;
use crate::game::card::set;
use crate::game::dealing::deal;
use crate::game::declaration::{Declaration, FOURS, Kind};
use crate::game::rules::Rules;
use crate::hidden::uniform::UniformSampler;
use crate::testing::deals::fitting_deals;

const ANYTHING: Hands = BySeat([Cards::ALL; 4]);

fn heard(kinds: &[Kind]) -> Announcement {
    Announcement::new(kinds.iter().copied().map(Declared::Heard)).unwrap()
}

fn listed(constraints: &Constraints) -> HashSet<Hands> {
    let could_say = |hands: &Hands, seat: Seat| {
        constraints.announcements[seat].resolve(hands[seat], Rules::default()).is_some()
    };
    let mut deals = fitting_deals(constraints.fixed, constraints.possible);
    deals.retain(|hands| Seat::ALL.into_iter().all(|seat| could_say(hands, seat)));
    deals
}

/// An endgame of a deal with many declarations, most of which are announced.
fn endgame(random: &mut Random) -> Constraints {
    let mut planted = Hands::default();
    for _ in 0..6 {
        let cards = if random.below(3) == 0 {
            FOURS[random.below(6) as usize].0.cards()
        } else {
            let run = (1 << (3 + random.below(3))) - 1;
            Cards::of_holding(Suit::ALL[random.below(4) as usize], run << random.below(4))
        };
        let seat = Seat::ALL[random.below(4) as usize];
        let is_free = planted.0.iter().all(|&hand| (hand & cards).is_empty());
        if is_free && (planted[seat] | cards).len() <= 8 {
            planted[seat] |= cards;
        }
    }
    let hands = deal(random, planted, 8).unwrap();
    let announcements = hands.0.map(|hand| {
        let said =
            Announcement::best_of(hand, Rules::default()).shown().filter_map(|declaration| {
                match random.below(8) {
                    0 => None,
                    1 => Some(Declared::Heard(Kind::Tierce)),
                    2 | 3 => Some(Declared::Shown(declaration)),
                    _ => Some(Declared::Heard(declaration.kind())),
                }
            });
        Announcement::new(said).unwrap()
    });
    let fixed = hands.0.map(|hand| {
        let mut cards: Vec<_> = hand.iter().collect();
        random.shuffle(&mut cards);
        cards[2..].iter().copied().collect()
    });
    let possible = hands.0.map(|hand| hand | Cards((random.word() | random.word()) as u32));
    Constraints {
        fixed: BySeat(fixed),
        possible: BySeat(possible),
        announcements: BySeat(announcements),
    }
}

/// Checks that the draws are the deals of `weights`, each as often as its weight says.
fn assert_drawn_by(weights: &HashMap<Hands, f64>, mut draw: impl FnMut() -> Hands) {
    let (draws, total) = (400 * weights.len(), weights.values().sum::<f64>());
    let mut counts = HashMap::new();
    for _ in 0..draws {
        *counts.entry(draw()).or_insert(0.0) += 1.0;
    }
    assert!(counts.keys().all(|hands| weights.contains_key(hands)));
    for (hands, weight) in weights {
        let (expected, count) = (draws as f64 * weight / total, counts.get(hands).unwrap_or(&0.0));
        assert!((count - expected).abs() < 5.5 * expected.sqrt() + 2.0, "{count} for {expected}");
    }
}

#[test]
fn the_deals_counted_listed_and_drawn_are_those_that_fit_the_announcements() {
    let mut with_choice = 0;
    for stream in 0..400 {
        let mut random = Random::new(1, stream);
        let constraints = endgame(&mut random);
        let (deals, sampler) =
            (listed(&constraints), UniformSampler::with_announcements(&constraints));
        assert_eq!(sampler.count(), deals.len() as u64);
        let all = sampler.all().unwrap();
        assert_eq!(all.len(), deals.len());
        assert_eq!(HashSet::from_iter(all), deals);
        if !deals.is_empty() {
            with_choice += usize::from(deals.len() > 1);
            let weights = deals.into_iter().map(|hands| (hands, 1.0)).collect();
            assert_drawn_by(&weights, || sampler.draw(&mut random).unwrap());
        }
    }
    assert!(with_choice > 200, "{with_choice}");
}

#[test]
fn weighted_draws_follow_the_product_of_the_holdings() {
    let weight = |seat: Seat, suit: Suit, holding: u8| {
        let word = Random::new(seat as u64 * 4 + suit as u64, holding.into()).below(40);
        if word == 0 { 0.0 } else { 0.5 + word as f64 / 40.0 }
    };
    for stream in 0..100 {
        let mut random = Random::new(2, stream);
        let constraints = endgame(&mut random);
        let product = |hands: Hands| -> f64 {
            let of_seat =
                |seat| Suit::ALL.map(|suit| weight(seat, suit, hands[seat].holding(suit)));
            Seat::ALL.into_iter().flat_map(of_seat).product()
        };
        let weights: HashMap<_, _> = (listed(&constraints).into_iter())
            .map(|hands| (hands, product(hands)))
            .filter(|&(_, weight)| weight > 0.0)
            .collect();
        let sampler = SuitSampler::new(&constraints, weight);
        assert_eq!(sampler.is_none(), weights.is_empty());
        if let Some(sampler) = sampler {
            assert!((sampler.total() / weights.values().sum::<f64>() - 1.0).abs() < 1e-12);
            assert_drawn_by(&weights, || sampler.draw(&mut random));
        }
    }
}

#[test]
fn the_filter_accepts_exactly_the_hands_that_can_make_the_announcement() {
    let shown = ["7S 8S 9S", "TS JS QS", "QH KH AH", "KC KD KH KS"]
        .map(|cards| Declared::Shown(Declaration::new(set(cards)).unwrap()));
    let said: Vec<_> = Kind::ALL.map(Declared::Heard).into_iter().chain(shown).collect();
    let pairs =
        Kind::ALL.iter().flat_map(|&kind| said.iter().map(move |&x| [x, Declared::Heard(kind)]));
    let announcements =
        pairs.map(Announcement::new).chain(said.iter().map(|&one| Announcement::new([one])));
    let pools = [
        "7S 8S 9S TS JS QS KS AS JH QH KH AH",
        "QC QD QH QS KC KD KH KS AS AH JH TH",
        "9C 9D 9H 9S JC JD JH JS KC KD KH KS",
    ];
    for announcement in announcements.map(Option::unwrap) {
        let filter = AnnouncementFilter::new(announcement);
        for pool in pools.map(set) {
            for picks in (0u32..1 << 12).filter(|picks| picks.count_ones() == 8) {
                let picked = pool.iter().enumerate().filter(|(place, _)| picks >> place & 1 == 1);
                let hand: Cards = picked.map(|(_, card)| card).collect();
                let progress = Suit::ALL.into_iter().fold(FilterState::start(8), |so_far, suit| {
                    so_far.and(filter.progress(suit, hand.holding(suit), 0))
                });
                let could_say = announcement.resolve(hand, Rules::default()).is_some();
                assert_eq!(progress.is_accepted(), could_say, "{announcement:?} from {hand:?}");
            }
        }
    }
}

#[test]
fn with_nothing_said_the_count_is_that_of_placing_single_cards() {
    for fixed in [Hands::default(), deal(&mut Random::new(3, 0), Hands::default(), 2).unwrap()] {
        let constraints =
            Constraints { fixed, possible: ANYTHING, announcements: BySeat::default() };
        let by_cards = UniformSampler::new(fixed, ANYTHING).unwrap();
        assert_eq!(UniformSampler::with_announcements(&constraints).count(), by_cards.count());
    }
}

#[test]
fn a_hand_with_two_fours_counts_once() {
    let fixed = BySeat(["7C 7D 7H 7S 8C 8D 8H 8S", "", "", ""].map(set));
    let announcements = BySeat([&[][..], &[Kind::Four], &[], &[]].map(heard));
    let sampler = UniformSampler::with_announcements(&Constraints {
        fixed,
        possible: ANYTHING,
        announcements,
    });
    // One of four ranks and any 4 of 20, less the 6 pairs of ranks; then 8 of 16 for North.
    assert_eq!(sampler.count(), (4 * 4845 - 6) * 12870);
}
