//! Counts distinct positions, each at the first depth that reaches it.

use hashbrown::HashSet;

use crate::engines::forecast::{self, Alarm};
use crate::engines::merge::share_of_height;
use crate::rules::game::Mergeable;
use crate::rules::game::goes_on;
use crate::runtime::error::Result;
use crate::runtime::job::Job;
use crate::runtime::memory::table_bytes;
use crate::store::layer::{Layer, Successors};

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Positions {
    pub by_depth: Vec<usize>,
    /// Those at which the game is over.
    pub terminal: usize,
    /// Whether `max_depth` left a position unexplored.
    pub is_truncated: bool,
}

pub fn count<G: Mergeable>(
    game: &G,
    symmetry: bool,
    max_depth: Option<usize>,
    job: &Job,
) -> Result<Positions> {
    let children = Children { game, symmetry };
    let mut layer = Layer::single(children.representative(game.root()), (), job)?;
    let (mut seen, mut lease, mut alarm) = (HashSet::new(), job.lease(0)?, Alarm::default());
    let mut positions = Positions::default();
    for depth in 0.. {
        if G::POSITIONS_RECUR {
            lease.resize(table_bytes::<G::State>(seen.len() + layer.len()))?;
            layer.retain(|&state| seen.insert(state));
        }
        if layer.len() == 0 {
            break;
        }
        let (terminal, edges) = survey(game, &layer, job)?;
        positions.by_depth.push(layer.len());
        positions.terminal += terminal;
        if terminal == layer.len() || !goes_on(depth, max_depth)? {
            positions.is_truncated = terminal < layer.len();
            break;
        }
        job.report(share_of_height(game, depth, max_depth));
        job.check()?;
        if alarm.rings(job, edges) {
            let capacity = job.memory().limit() / (2 * size_of::<G::State>());
            if forecast::positions_exceed(game, max_depth.map(|d| d + 1), capacity, job)? {
                return Err(job.memory().exceeded());
            }
        }
        layer = layer.advance(&children, edges, 0, job)?;
    }
    Ok(positions)
}

/// The number of finished games in a layer, and of moves from the others.
fn survey<G: Mergeable>(
    game: &G,
    layer: &Layer<G::State, ()>,
    job: &Job,
) -> Result<(usize, usize)> {
    layer.fold(
        job,
        |part| {
            let (mut terminal, mut edges) = (0, 0);
            part.for_each(
                job,
                #[inline(always)]
                |state, ()| match game.payoff(state) {
                    Some(_) => terminal += 1,
                    None => edges += game.moves(state).len(),
                },
            )?;
            Ok((terminal, edges))
        },
        |left, right| (left.0 + right.0, left.1 + right.1),
    )
}

struct Children<'a, G> {
    game: &'a G,
    symmetry: bool,
}

impl<G: Mergeable> Children<'_, G> {
    #[inline]
    fn representative(&self, state: G::State) -> G::State {
        if self.symmetry { self.game.canonical(state) } else { state }
    }
}

impl<G: Mergeable> Successors<G::State> for Children<'_, G> {
    #[inline(always)]
    fn each(&self, state: &G::State, mut visit: impl FnMut(G::State)) {
        if self.game.payoff(state).is_none() {
            for chosen in self.game.moves(state) {
                visit(self.representative(self.game.play(state, chosen)));
            }
        }
    }
}
