//! The ways to count that suit one game alone.

use super::kit::{Kit, ShortCut};
use crate::engines::sweep;
use crate::games::{NoughtsAndCrosses, Subtraction};
use crate::runtime::bits::Word;

/// Each short cut, and the games that it is for.
pub(super) const SUITED: [(&str, &str); 1] = [("sweep", "NoughtsAndCrosses")];

impl<W: Word> Kit<NoughtsAndCrosses<W>> {
    pub fn with_short_cuts(self) -> Self {
        let short_cut = ShortCut::<NoughtsAndCrosses<W>, _> {
            name: "sweep",
            count: |game, max_depth, job| {
                let [first, second] = game.marks();
                sweep::count(game.shape(), &first, &second, max_depth, job)
            },
            merge_cost: |_, _| 0.0,
            cost: |game, max_depth| {
                let (shape, [first, second]) = (game.shape(), game.marks());
                let empty = shape.cells() - first.len() - second.len();
                let is_shallow = max_depth.is_some_and(|depth| depth < empty.min(7));
                if empty <= 9 || shape.k == 1 || is_shallow { f64::INFINITY } else { 0.0 }
            },
        };
        Self { short_cut: Some(short_cut), ..self }
    }
}

impl Kit<Subtraction> {
    pub fn with_short_cuts(self) -> Self {
        self
    }
}
