//! Any board game whose rules have been turned into tables. docs/tabulating.md explains them.
//!
//! A board has up to 64 cells for each of `WORDS`, and up to two to the power of `PLANES` pieces.

mod alike;
mod example;
mod features;
mod game;
mod move_list;
mod order;
mod position;
mod solving;
mod steps;
mod symmetry;
mod tables;
mod view;

use crate::rules::game::{Game, Move};
use crate::rules::setup::{BuiltIn, Setup};
pub use game::Tabulated;
pub use solving::TabulatedHints;

/// Sizes that python/gametree/_boards/packing.py knows too.
pub type Small = Tabulated<1, 3>;
pub type Medium = Tabulated<2, 4>;
pub type Large = Tabulated<6, 4>;

/// A position as it is described to Python: its words, its payoff for player 0, and its moves.
pub type Described = (Vec<u64>, Option<f64>, Vec<Move>);

/// The positions along a line of play, given by the indices of its moves, for as far as it is
/// legal. With these Python compares the tables with the rules from which they were made.
// Inline, so that the rules are compiled only in the crate that builds the catalog.
#[inline]
pub fn follow(setup: &Setup, indices: &[usize]) -> Option<Vec<Described>> {
    (Small::from_setup(setup).map(|game| described(&game, indices)))
        .or_else(|| Medium::from_setup(setup).map(|game| described(&game, indices)))
        .or_else(|| Large::from_setup(setup).map(|game| described(&game, indices)))
}

fn described<const WORDS: usize, const PLANES: usize>(
    game: &Tabulated<WORDS, PLANES>,
    indices: &[usize],
) -> Vec<Described> {
    let (mut position, mut seen) = (game.root(), Vec::new());
    loop {
        let moves = if position.is_over() { vec![] } else { game.moves(&position).collect() };
        let chosen = indices.get(seen.len()).and_then(|&index| moves.get(index)).copied();
        seen.push((position.words(), game.payoff(&position), moves));
        let Some(chosen) = chosen else { return seen };
        position = game.play(&position, chosen);
    }
}
