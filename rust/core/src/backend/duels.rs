//! The games that the prover can solve, far more quickly than the general solver.

use super::kit::Kit;
use crate::engines::prove;
use crate::games::duels::{Columns, OpenBoard};
use crate::games::{ConnectFour, NoughtsAndCrosses};
use crate::runtime::bits::{Wide, Word};
use crate::runtime::error::Error;

impl<W: Word> Kit<ConnectFour<W>> {
    pub fn with_prover(self) -> Self {
        self.solved_by(|game, job| match Columns::<u64>::new(game.shape()) {
            Some(duel) => {
                prove::solver(game, duel, |duel, board| duel.position(board.marks()), job)
            }
            None => {
                let too_large = Error::Unsuitable("the board is too large to solve");
                let duel = Columns::<Wide>::new(game.shape()).ok_or(too_large)?;
                prove::solver(game, duel, |duel, board| duel.position(board.marks()), job)
            }
        })
    }
}

impl<W: Word> Kit<NoughtsAndCrosses<W>> {
    pub fn with_prover(self) -> Self {
        self.solved_by(|game, job| match OpenBoard::<u64>::new(game.shape()) {
            Some(duel) => {
                prove::solver(game, duel, |duel, board| duel.position(board.marks()), job)
            }
            None => {
                let duel =
                    OpenBoard::<Wide>::new(game.shape()).expect("a board that fits the game");
                prove::solver(game, duel, |duel, board| duel.position(board.marks()), job)
            }
        })
    }
}
