//! Puts the prover's scores in the terms of the game.

use super::prover::{Prover, least_of_sign};
use crate::engines::solve::{Request, Solution, Solver};
use crate::engines::value::Value;
use crate::rules::duel::{Duel, plies_to_end};
use crate::rules::game::{Game, Turn};
use crate::runtime::error::Result;
use crate::runtime::job::Job;

/// A solver for a game that is this duel. `position` translates the game's states.
pub fn solver<'a, G: Game, D: Duel + 'a>(
    game: &'a G,
    duel: D,
    position: fn(&D, &G::State) -> D::Position,
    job: &'a Job,
) -> Result<Box<dyn Solver<G::State> + 'a>> {
    Ok(Box::new(Duellist { game, position, prover: Prover::new(duel, job)? }))
}

struct Duellist<'a, G: Game, D: Duel> {
    game: &'a G,
    position: fn(&D, &G::State) -> D::Position,
    prover: Prover<'a, D>,
}

impl<G: Game, D: Duel> Solver<G::State> for Duellist<'_, G, D> {
    fn value(&mut self, state: &G::State) -> Result<Value> {
        let request = Request { distance: false, all_moves: false };
        Ok(Value::exact(self.solve(state, request)?.value))
    }

    fn solve(&mut self, state: &G::State, request: Request) -> Result<Solution> {
        let Self { game, position, ref mut prover } = *self;
        let root = position(&prover.duel, state);
        let (score, cell) = prover.best(&root, request.distance)?;
        let target = if request.distance { score } else { least_of_sign(score) };
        let mut best = vec![];
        for (place, chosen) in game.moves(state).enumerate() {
            let child = game.play(state, chosen);
            let is_best = chosen == prover.duel.move_to(cell)
                || request.all_moves
                    // A move that ends the game wins at once, or else is the only one.
                    && (game.payoff(&child).is_some()
                        || !prover.reaches(&position(&prover.duel, &child), 1 - target)?);
            best.extend(is_best.then_some(place));
        }
        let sign = if game.turn(state) == Turn::Player(0) { 1 } else { -1 };
        let distance = plies_to_end(score, prover.duel.empty_cells(&root));
        let value = f64::from(sign * score.signum());
        Ok(Solution { value, distance: distance.filter(|_| request.distance), best })
    }
}
