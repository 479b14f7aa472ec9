//! A state to be solved, behind a trait object. So only the search itself is compiled for each game.

use std::sync::atomic::AtomicU64;

use super::search::{Bound, Edge, Goal, NullWindowSearch, TableOf};
use crate::engines::node::{Node, node};
use crate::rules::game::Game;
use crate::rules::solvable::{Bounds, Extent, Scale, Score, SolvableAs};
use crate::runtime::error::Result;
use crate::runtime::job::Job;

pub(super) enum Next<'a> {
    /// With player 0's payoff.
    Over(f64),
    Open(Box<dyn AnyRoot + 'a>),
}

/// An unfinished state. A method with no comment means what it does in [`SolvableAs`].
pub(super) trait AnyRoot {
    fn node(&self) -> Node<'_>;
    /// What follows the move at this index among the legal ones.
    fn play_nth(&self, index: usize) -> Next<'_>;
    /// The indices of the moves that have this name.
    fn moves_named(&self, name: u16) -> Vec<usize>;
    /// How its scores become its parent's.
    fn edge(&self, opponent_to_move: bool) -> Edge;
    /// The result, unless it takes more than the most moves, and the moves that were played.
    fn search(&self, goal: Goal, table: &[AtomicU64], job: &Job) -> Result<(Option<Bound>, u64)>;

    fn scale(&self) -> Scale;
    fn nanos_per_move(&self) -> u64;
    fn extent(&self) -> Option<Extent>;
    fn bounds(&self) -> Bounds;
    fn banked(&self) -> Score;
    fn immediate_result(&self) -> Option<(Score, u16)>;
    fn plies_to_end(&self, score: Score) -> i32;
    fn payoff(&self, amount: i32) -> f64;
}

#[inline(never)]
pub(super) fn root<'a, G: Game, R: SolvableAs<G>>(
    game: &'a G,
    rules: &'a R,
    state: &G::State,
) -> Box<dyn AnyRoot + 'a> {
    Box::new(Root { game, rules, position: rules.position(state), state: state.clone() })
}

struct Root<'a, G: Game, R: SolvableAs<G>> {
    game: &'a G,
    rules: &'a R,
    state: G::State,
    position: R::Position,
}

impl<G: Game, R: SolvableAs<G>> AnyRoot for Root<'_, G, R> {
    fn node(&self) -> Node<'_> {
        node(self.game, self.state.clone())
    }

    fn play_nth(&self, index: usize) -> Next<'_> {
        let child = self.game.play_nth(&self.state, index);
        let open = || Next::Open(root(self.game, self.rules, &child));
        self.game.payoff(&child).map_or_else(open, Next::Over)
    }

    fn moves_named(&self, name: u16) -> Vec<usize> {
        let (Self { game, rules, state, .. }, mut named) = (self, Vec::new());
        for (index, chosen) in game.moves(state).enumerate() {
            if rules.has_name(chosen, [state, &game.play(state, chosen)], name) {
                named.push(index);
            }
        }
        named
    }

    fn edge(&self, opponent_to_move: bool) -> Edge {
        Edge::to(&self.position, opponent_to_move, self.rules)
    }

    fn search(&self, goal: Goal, table: &[AtomicU64], job: &Job) -> Result<(Option<Bound>, u64)> {
        let (rules, table) = (self.rules, TableOf::<R>::of(table));
        NullWindowSearch { rules, table, job, root: &self.position, goal }.run()
    }

    fn scale(&self) -> Scale {
        self.rules.scale()
    }

    fn nanos_per_move(&self) -> u64 {
        self.rules.nanos_per_move()
    }

    fn extent(&self) -> Option<Extent> {
        self.rules.extent(&self.state)
    }

    fn bounds(&self) -> Bounds {
        self.rules.bounds(&self.position)
    }

    fn banked(&self) -> Score {
        self.rules.banked(&self.position)
    }

    fn immediate_result(&self) -> Option<(Score, u16)> {
        self.rules.immediate_result(&self.position)
    }

    fn plies_to_end(&self, score: Score) -> i32 {
        self.rules.plies_to_end(&self.position, score)
    }

    fn payoff(&self, amount: i32) -> f64 {
        self.rules.payoff(amount)
    }
}
