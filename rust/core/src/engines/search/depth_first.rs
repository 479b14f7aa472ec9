//! Depth-first search, once or in rounds that go further each time.

use super::ledger::{Ledger, Limit, Method};
use super::seen::{NONE, OnPath, Reached};
use crate::rules::problem::Problem;
use crate::runtime::cpu::accelerated;
use crate::runtime::error::Result;
use crate::runtime::memory::Held;

/// A node on the current path.
struct Frame<S> {
    state: S,
    g: f64,
    tried: u32,
    width: u32,
    /// Its number in the trace.
    node: u32,
}

struct Diver<'a, G: Problem> {
    game: &'a G,
    /// The ancestors of the node whose moves are being tried.
    above: Held<'a, Frame<G::State>>,
    on_path: OnPath<'a, G::Key>,
    /// The least depth at which each position has been reached.
    reached: Reached<'a, G::Key, u32>,
    max_depth: Option<usize>,
    /// The greatest g + h that this round accepts, and the least that it has turned away.
    bound: f64,
    next_bound: f64,
}

pub(super) fn search<G: Problem>(game: &G, ledger: &mut Ledger) -> Result<Option<Vec<u32>>> {
    let (job, request) = (ledger.job, ledger.request);
    let is_informed = request.method == Method::DeepeningAStar;
    let mut diver = Diver {
        game,
        above: job.held(),
        on_path: OnPath::new(job)?,
        reached: Reached::new(job)?,
        max_depth: if request.method == Method::Deepening { Some(0) } else { request.max_depth },
        bound: if is_informed { game.heuristic(&game.root())? } else { f64::INFINITY },
        next_bound: f64::INFINITY,
    };
    loop {
        ledger.start_round();
        let found = match is_informed {
            true => accelerated(
                #[inline(always)]
                || diver.dive::<true>(ledger),
            ),
            false => diver.dive::<false>(ledger),
        }?;
        let was_cut = ledger.limit == Some(Limit::MaxDepth);
        if found.is_some() {
            return Ok(found);
        } else if diver.next_bound < f64::INFINITY {
            (diver.bound, diver.next_bound) = (diver.next_bound, f64::INFINITY);
        } else if was_cut && diver.max_depth != request.max_depth {
            diver.max_depth = diver.max_depth.map(|depth| depth + 1);
        } else {
            return Ok(None);
        }
    }
}

impl<G: Problem> Diver<'_, G> {
    /// One round. Only IDA* is `INFORMED` of costs and of the heuristic.
    #[inline(always)]
    fn dive<const INFORMED: bool>(&mut self, ledger: &mut Ledger) -> Result<Option<Vec<u32>>> {
        let (game, root) = (self.game, self.game.root());
        let figures = if INFORMED { [0.0, game.heuristic(&root)?] } else { [f64::NAN; 2] };
        ledger.record(game, &root, (0, 0), figures)?;
        if game.is_goal(&root)? {
            return Ok(Some(vec![]));
        }
        self.enter::<INFORMED>(&root, 0, ledger)?;
        let width = ledger.expand(game, &root, 0, self.max_depth, 0)? as u32;
        let mut top = Frame { state: root, g: figures[0], tried: 0, width, node: 0 };
        loop {
            while top.tried == top.width {
                self.on_path.leave(self.above.len());
                let Some(parent) = self.above.pop() else { return Ok(None) };
                top = parent;
            }
            let place = top.tried as usize;
            top.tried += 1;
            let state = ledger.generate(game, &top.state, place)?;
            let [g, h] = match INFORMED {
                true => [top.g + game.cost(&top.state, place, &state)?, game.heuristic(&state)?],
                false => [f64::NAN; 2],
            };
            let node = ledger.record(game, &state, (top.node, place), [g, h])?;
            // A user's infinite h proves nothing, so it too must get its round.
            let f = if G::IS_INTERPRETED { f64::MAX.min(g + h) } else { g + h };
            if INFORMED && f > self.bound {
                // Going round a cycle is no reason for another round.
                if f < self.next_bound && !self.is_on_path(&state, ledger)? {
                    self.next_bound = f;
                }
                continue;
            }
            let depth = self.above.len() + 1;
            if !self.enter::<INFORMED>(&state, depth, ledger)? {
                ledger.mark_dropped(node);
                continue;
            }
            if game.is_goal(&state)? {
                return Ok(Some(
                    self.above.iter().map(|f| f.tried - 1).chain([place as u32]).collect(),
                ));
            }
            ledger.hold(depth + 1);
            let width = ledger.expand(game, &state, depth, self.max_depth, node)? as u32;
            self.above.add(top)?;
            top = Frame { state, g, tried: 0, width, node };
        }
    }

    #[inline(always)]
    fn is_on_path(&self, state: &G::State, ledger: &Ledger) -> Result<bool> {
        let key = if ledger.request.graph { self.game.key(state)? } else { None };
        Ok(key.is_some_and(|key| self.on_path.contains(&key, OnPath::hash(&key))))
    }

    /// Notes a position, unless graph search drops it.
    #[inline(always)]
    fn enter<const INFORMED: bool>(
        &mut self,
        state: &G::State,
        depth: usize,
        ledger: &Ledger,
    ) -> Result<bool> {
        let Some(key) = (if ledger.request.graph { self.game.key(state)? } else { None }) else {
            return Ok(true);
        };
        if !INFORMED && ledger.request.method == Method::DepthFirst {
            // With no limit on depth, one way to a position is as good as another.
            let depth = if self.max_depth.is_some() { depth as u32 } else { 0 };
            let least = self.reached.entry(key)?.or_insert(NONE);
            return Ok(depth < std::mem::replace(least, depth.min(*least)));
        }
        let hash = OnPath::hash(&key);
        if self.on_path.contains(&key, hash) {
            return Ok(false);
        }
        self.on_path.enter(key, hash, depth).map(|()| true)
    }
}
