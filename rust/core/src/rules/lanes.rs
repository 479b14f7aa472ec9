//! What enumeration asks of a game, to hold one node in each lane of a vector.

use fearless_simd::{Simd, SimdIntElement, prelude::*};

use super::game::{Game, Outcome};

/// The plies of an ending. Over nine tenths of a board's tree lies in these.
pub const ENDING: usize = 6;

pub type Vector<Lane, S> = <Lane as SimdIntElement>::Native<S>;
pub type Mask<Lane, S> = <Vector<Lane, S> as SimdBase<S>>::Mask;

/// A two-player game of alternate moves whose nodes fit in `WORDS` lanes.
///
/// Words that are all zero must stand for a node without children, since they pad short vectors.
pub trait Lockstep<Lane: SimdIntElement, const WORDS: usize>: Game {
    /// Whether every node of this game fits.
    fn fits_lanes(&self) -> bool {
        true
    }

    /// No node at this depth has more children. The square of this must fit in a lane.
    fn most_moves(&self, depth: usize) -> usize;

    /// The outcome of every game that is won at this depth.
    fn decisive_outcome(&self, depth: usize) -> Outcome;

    /// The depth at which every game not yet won is drawn. There are no other draws.
    fn draw_depth(&self) -> Option<usize>;

    fn pack(&self, state: &Self::State) -> [Lane; WORDS];

    /// Generates each unfinished child of each node in the batch, and gives it to the sink.
    fn expand_lanes<S: Simd>(
        &self,
        simd: S,
        batch: Batch<Lane, S, WORDS>,
        sink: &mut impl Sink<Lane, S, WORDS>,
    );

    /// Whether [`Self::finish_lanes`] takes the nodes that are [`ENDING`] plies from a draw. Each
    /// node below them must then have as many moves as plies to go.
    const FINISHES: bool = false;

    /// Generates all that is below the batch at once. Returns the unfinished nodes at each depth
    /// below it, counting the draws among them.
    fn finish_lanes<S: Simd>(&self, _simd: S, _batch: Batch<Lane, S, WORDS>) -> [u64; ENDING] {
        [0; ENDING]
    }
}

/// Nodes of one depth, which come a vector at a time.
pub struct Batch<'a, Lane, S, const WORDS: usize> {
    pub(crate) simd: S,
    pub(crate) words: [&'a [Lane]; WORDS],
}

impl<Lane: SimdIntElement, S: Simd, const WORDS: usize> Iterator for Batch<'_, Lane, S, WORDS> {
    type Item = [Vector<Lane, S>; WORDS];

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let mut nodes = [Vector::<Lane, S>::splat(self.simd, Lane::default()); WORDS];
        for (vector, word) in nodes.iter_mut().zip(&mut self.words) {
            let lanes = word.split_off(..Vector::<Lane, S>::LEN)?;
            *vector = Vector::<Lane, S>::from_slice(self.simd, lanes);
        }
        Some(nodes)
    }
}

pub trait Sink<Lane: SimdIntElement, S: Simd, const WORDS: usize> {
    /// False at the last depth, where nodes are only tallied.
    const KEEPS: bool;

    /// Takes the number of moves of the node in each lane, and of those moves that do not win.
    fn tally(&mut self, moves: Vector<Lane, S>, open: Vector<Lane, S>);

    /// Takes the nodes themselves, and which of them have a move that does not win.
    fn keep(&mut self, nodes: [Vector<Lane, S>; WORDS], has_open: Mask<Lane, S>);
}
