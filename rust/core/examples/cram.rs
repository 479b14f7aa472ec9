//! A game of your own at full speed. In Cram, two players take turns to lay a domino on two empty
//! cells, and the one who cannot move loses.
//!
//! Run it with `cargo run --release --example cram`.

use std::f64::consts::PI;

use gametree_core::engines::{merge, perft};
use gametree_core::runtime::bits::Word;
use gametree_core::{Game, Job, Mergeable, Move, Result, Turn};

const ROWS: usize = 4;
const COLS: usize = 5;
/// A row has one bit more than it has cells, so that no domino runs over into the next.
const STRIDE: usize = COLS + 1;
const _: () = assert!(ROWS * STRIDE <= 32, "the moves must fit in two halves of a u64");

/// A state is the set of empty cells.
struct Cram;

/// A bit for each domino that fits, at its first cell: those that lie across, then those upright.
fn dominoes(empty: u32) -> u64 {
    u64::from(empty & (empty >> 1)) | u64::from(empty & (empty >> STRIDE)) << 32
}

fn mover(empty: u32) -> u32 {
    ((ROWS * COLS) as u32 - empty.count_ones()) / 2 % 2
}

impl Game for Cram {
    type State = u32;
    type Key = u32;

    fn root(&self) -> u32 {
        (0..ROWS).map(|row| ((1 << COLS) - 1) << (row * STRIDE)).sum()
    }

    fn payoff(&self, &empty: &u32) -> Option<f64> {
        (dominoes(empty) == 0).then(|| if mover(empty) == 0 { -1.0 } else { 1.0 })
    }

    fn moves(&self, &empty: &u32) -> impl ExactSizeIterator<Item = Move> {
        dominoes(empty).indices().map(|bit| bit as Move)
    }

    fn play(&self, &empty: &u32, chosen: Move) -> u32 {
        let (cell, step) = if chosen < 32 { (chosen, 1) } else { (chosen - 32, STRIDE) };
        empty ^ ((1 | 1 << step) << cell)
    }

    fn turn(&self, &empty: &u32) -> Turn {
        Turn::Player(mover(empty))
    }

    fn key(&self, &empty: &u32) -> Option<u32> {
        Some(empty)
    }
}

impl Mergeable for Cram {
    const POSITIONS_RECUR: bool = false;
}

/// The ways to cover the board, by the formula of Kasteleyn, Temperley and Fisher.
fn tilings() -> u64 {
    let terms = |side: usize| {
        (1..=side.div_ceil(2))
            .map(move |i| (2.0 * (PI * i as f64 / (side + 1) as f64).cos()).powi(2))
    };
    terms(ROWS).flat_map(|a| terms(COLS).map(move |b| a + b)).product::<f64>().round() as u64
}

fn main() -> Result<()> {
    let job = Job::default();
    let tally = merge::count(&Cram, None, &job)?;
    println!("Cram on {ROWS} by {COLS} has {} nodes", tally.tree_size());

    // A game that fills the board lays the dominoes of one tiling, in any order.
    let longest = ROWS * COLS / 2;
    let orders: u64 = (1..=longest as u64).product();
    assert_eq!(tally.nodes[longest], (tilings() * orders).into());
    println!(
        "{} games fill the board: {} tilings in {orders} orders",
        tally.nodes[longest],
        tilings()
    );

    assert_eq!(perft::enumerate(&Cram, 5, &job)?, tally.nodes[5]);
    println!("perft 5 is {}", tally.nodes[5]);
    Ok(())
}
