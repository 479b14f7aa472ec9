//! Every game passes this suite: each quick path agrees with a plain walk of the basic rules.

use std::collections::HashSet;

use gametree_core::engines::enumerate::{self, Level, Pace};
use gametree_core::engines::{expand, merge, positions, sweep};
use gametree_core::games::{ConnectFour, NoughtsAndCrosses, Shape, Subtraction};
use gametree_core::runtime::bits::Wide;
use gametree_core::store::graph::Graph;
use gametree_core::{Job, Mergeable, Outcome, Tally};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// The portable path, and every set of vector instructions that this processor has.
fn levels() -> Vec<Level> {
    let best = Level::new();
    let mut levels = vec![Level::fallback(), Level::baseline(), best];
    #[cfg(target_arch = "x86_64")]
    levels.extend(
        best.as_sse4_2().map(Level::Sse4_2).into_iter().chain(best.as_avx2().map(Level::Avx2)),
    );
    levels
}

/// The tally and the positions, from nothing but `payoff`, `moves` and `play`.
fn plain_walk<G: Mergeable>(game: &G, max_depth: Option<usize>) -> (Tally, HashSet<G::State>) {
    let (mut tally, mut seen): (Tally, _) = (Tally::default(), HashSet::new());
    let mut stack = vec![(game.root(), 0)];
    while let Some((state, depth)) = stack.pop() {
        if tally.nodes.len() == depth {
            tally.nodes.push(0u32.into());
            tally.leaves.push(0u32.into());
        }
        tally.nodes[depth] += 1u32;
        seen.insert(state);
        if let Some(payoff) = game.payoff(&state) {
            tally.leaves[depth] += 1u32;
            tally.outcomes[Outcome::of(payoff) as usize] += 1u32;
        } else if max_depth != Some(depth) {
            stack.extend(game.moves(&state).map(|chosen| (game.play(&state, chosen), depth + 1)));
        }
    }
    (tally, seen)
}

fn conform<G: Mergeable>(game: &G, max_depth: Option<usize>, threads: usize) -> Tally {
    let (expected, seen) = plain_walk(game, max_depth);
    let job = Job::new(Some(threads), None, &|_| Ok(()));
    // Small tasks make even these small trees run on several threads.
    for pace in [Pace::COMPILED, Pace { least_task: 50.0, ..Pace::COMPILED }] {
        for level in levels() {
            let tally = enumerate::count(game, max_depth, pace, level, &job);
            assert_eq!(tally.as_ref(), Ok(&expected), "{level:?}");
        }
    }
    assert_eq!(merge::count(game, max_depth, &job).as_ref(), Ok(&expected));

    let distinct = positions::count(game, false, max_depth, &job).unwrap();
    assert_eq!(distinct.by_depth.iter().sum::<usize>(), seen.len());

    let graph = Graph::explore(game, max_depth, usize::MAX, false, &job).unwrap();
    assert_eq!(merge::count(&graph, max_depth, &job).as_ref(), Ok(&expected));

    let tree = expand::expand(game, max_depth, usize::MAX, &job).unwrap();
    let graph = Graph::from_tree(&tree.parents, &tree.kinds);
    assert_eq!(merge::count(&graph, max_depth, &job).as_ref(), Ok(&expected));
    expected
}

/// A depth that keeps a tree of this branching small.
fn affordable(branching: usize) -> usize {
    (11.0 / (branching.max(2) as f64).ln()) as usize
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn noughts_and_crosses_in_every_width(
        rows in 1..=4usize, cols in 1..=4usize, k in 1..=4usize, threads in 1..=3usize
    ) {
        let shape = Shape { rows, cols, k };
        let depth = (shape.cells() > 8).then(|| affordable(shape.cells()));
        let expected = conform(&NoughtsAndCrosses::<u16>::new(shape, &[], &[]), depth, threads);
        conform(&NoughtsAndCrosses::<u32>::new(shape, &[], &[]), depth, threads);
        conform(&NoughtsAndCrosses::<u64>::new(shape, &[], &[]), depth, threads);
        conform(&NoughtsAndCrosses::<Wide>::new(shape, &[], &[]), depth, threads);
        prop_assert_eq!(sweep::count(shape, &[], &[], depth, &Job::default()), Ok(expected));
    }

    #[test]
    fn connect_four_in_every_width(
        rows in 1..=5usize, cols in 1..=6usize, k in 1..=4usize, threads in 1..=3usize
    ) {
        let (shape, depth) = (Shape { rows, cols, k }, Some(affordable(cols)));
        conform(&ConnectFour::<u32>::new(shape, &[], &[]), depth, threads);
        conform(&ConnectFour::<u64>::new(shape, &[], &[]), depth, threads);
        conform(&ConnectFour::<Wide>::new(shape, &[], &[]), depth, threads);
    }

    #[test]
    fn subtraction(
        counter in 0..17u64,
        player in 0..2u32,
        takes in prop::collection::btree_set(1..9u64, 1..6),
        misere: bool,
        max_depth in prop::option::of(0..12usize),
        threads in 1..=3usize,
    ) {
        let game = Subtraction::new(counter, player, takes.into_iter().collect(), misere);
        conform(&game, max_depth, threads);
    }
}

#[test]
fn every_level_counts_the_whole_of_noughts_and_crosses() {
    let game = NoughtsAndCrosses::<u16>::new(Shape { rows: 3, cols: 3, k: 3 }, &[], &[]);
    assert_eq!(conform(&game, None, 2).tree_size(), 549_946u32.into());
}

#[test]
fn lane_totals_do_not_overflow_with_many_moves() {
    let game = Subtraction::new(30_000, 0, (1..=255).collect(), true);
    let tally = enumerate::count(&game, Some(3), Pace::COMPILED, Level::new(), &Job::default());
    assert_eq!(tally.unwrap().nodes[3], 255u32.pow(3).into());
}

#[test]
fn subtraction_at_the_edges_of_a_lane() {
    for counter in [32_766, 32_767, 32_768] {
        for most in [16_383, 16_384, 32_767] {
            for takes in [vec![most], vec![most - 1, most], vec![3000, 5000, most]] {
                conform(&Subtraction::new(counter, 0, takes, false), None, 1);
            }
        }
    }
}
