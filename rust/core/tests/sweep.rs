//! Holds the sweep to merging and to the listing of positions.

use gametree_core::engines::{merge, positions, sweep};
use gametree_core::games::{NoughtsAndCrosses, Shape};
use gametree_core::{Error, Game, Job};
use num_bigint::BigUint;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

/// Each player's cells after the chosen moves, leaving out any that would end the game.
fn root(shape: Shape, choices: &[Index]) -> [Vec<usize>; 2] {
    let game = NoughtsAndCrosses::<u64>::new(shape, &[], &[]);
    let (mut state, mut marks) = (game.root(), [vec![], vec![]]);
    for choice in choices {
        let cell = *choice.get(&Vec::from_iter(game.moves(&state)));
        if game.payoff(&game.play(&state, cell)).is_none() {
            state = game.play(&state, cell);
            marks[marks[0].len() - marks[1].len()].push(cell as usize);
        }
    }
    marks
}

fn check(shape: Shape, [first, second]: &[Vec<usize>; 2], max_depth: Option<usize>) {
    let (game, job) = (NoughtsAndCrosses::<u64>::new(shape, first, second), Job::default());
    let census = sweep::count(shape, first, second, max_depth, &job);
    assert_eq!(census.unwrap(), merge::count(&game, max_depth, &job).unwrap());

    let listed = positions::count(&game, false, max_depth, &job).unwrap();
    let swept = sweep::positions(shape, first, second, max_depth, &job).unwrap();
    assert_eq!(swept, listed);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn random_roots_agree_with_the_listing(
        (rows, cols, k) in (1..7usize, 1..7usize, 1..7usize),
        choices in vec(any::<Index>(), 36),
        (empty, max_depth) in (1..16usize, 0..14usize),
    ) {
        let shape = Shape { rows, cols, k };
        let root = root(shape, &choices[..shape.cells().saturating_sub(empty)]);
        // The listing is slow unless the board is nearly full or the depth is low.
        let deepest = match shape.cells() - root[0].len() - root[1].len() {
            ..=11 => None,
            12..=16 => Some(max_depth.min(5)),
            _ => Some(max_depth.min(3)),
        };
        check(shape, &root, deepest.or((max_depth < 10).then_some(max_depth)));
    }
}

#[test]
fn empty_boards_agree_with_the_listing_at_every_depth() {
    for (rows, cols, k, deepest) in [(3, 4, 3, 12), (1, 11, 3, 11), (4, 4, 2, 7), (5, 7, 2, 4)] {
        for max_depth in 0..=deepest {
            check(Shape { rows, cols, k }, &[vec![], vec![]], Some(max_depth));
        }
    }
}

/// The total comes from a program that shares no code with gametree.
#[test]
fn positions_of_five_by_five_match_a_separate_count() {
    let found = sweep::positions(Shape { rows: 5, cols: 5, k: 4 }, &[], &[], None, &Job::default());
    assert_eq!(found.unwrap().by_depth.iter().sum::<BigUint>(), 135_554_807_014u64.into());
}

#[test]
fn a_hopeless_sweep_is_costly_and_is_refused() {
    let shape = Shape { rows: 15, cols: 15, k: 5 };
    let job = Job::new(None, Some(100 << 20), &|_| Ok(()));
    assert!(sweep::cost(shape, &[], &[], None) > 1e13);
    assert!(matches!(sweep::count(shape, &[], &[], None, &job), Err(Error::Memory { .. })));
    assert!(matches!(sweep::positions(shape, &[], &[], None, &job), Err(Error::Memory { .. })));
}
