//! Judges the size of a tree from a few random games, by Knuth's method.

use rand::{RngExt, SeedableRng};

use crate::rules::expander::Expander;
use crate::rules::fallible::Rules;
use crate::rules::game::{ChildCounts, goes_on};
use crate::runtime::error::{Error, Result};
use crate::runtime::job::Job;
use crate::runtime::memory::BudgetedVec;
use crate::runtime::random::Random;

trait RandomPlay {
    /// Takes the depth, which is 0 to start a game. Counts the children there, and goes on to an
    /// unfinished one.
    fn step(&mut self, depth: usize) -> Result<ChildCounts>;
}

struct RandomWalk<'a, State> {
    game: &'a dyn Expander<State>,
    root: State,
    children: BudgetedVec<'a, State>,
    random: Random,
    steps: usize,
    job: &'a Job<'a>,
}

impl<'a, State: Clone> RandomWalk<'a, State> {
    fn new(game: &'a dyn Expander<State>, root: State, job: &'a Job) -> Self {
        Self { game, root, children: job.vec(), random: Random::seed_from_u64(0), steps: 0, job }
    }
}

impl<State: Clone> RandomPlay for RandomWalk<'_, State> {
    fn step(&mut self, depth: usize) -> Result<ChildCounts> {
        let Self { game, root, children, random, steps, job } = self;
        let state = match depth {
            0 => root.clone(),
            _ => {
                let index = any_below(children.len(), random);
                children.swap_remove(index)
            }
        };
        let moves = game.count_moves(&state)?;
        *steps += 1;
        job.check_at(*steps).and_then(|()| job.check_wide(moves))?;
        children.clear();
        children.make_room(moves)?;
        game.expand_into(&state, true, children)
    }
}

fn any_below(count: usize, random: &mut Random) -> usize {
    random.random_range(0..count)
}

/// The rough size of a tree whose root is unfinished, or some figure past `enough`.
pub(crate) fn tree_size<G: Rules>(
    game: &G,
    max_depth: Option<usize>,
    enough: f64,
    job: &Job,
) -> Result<f64> {
    tree_size_from(game, game.root(), max_depth, enough, job)
}

/// The same below any unfinished state.
#[inline(never)]
pub(crate) fn tree_size_from<State: Clone>(
    game: &dyn Expander<State>,
    root: State,
    max_depth: Option<usize>,
    enough: f64,
    job: &Job,
) -> Result<f64> {
    median_size(&mut RandomWalk::new(game, root, job), max_depth, enough)
}

/// [`tree_size_from`], which refuses a tree of more than `limit` nodes.
pub(crate) fn size_within<State: Clone>(
    game: &dyn Expander<State>,
    root: State,
    max_depth: Option<usize>,
    limit: f64,
    job: &Job,
) -> Result<f64> {
    let size = tree_size_from(game, root, max_depth, limit, job)?;
    if size > limit { Err(Error::TooLongToWalk { limit }) } else { Ok(size) }
}

/// Medians err low, so a tree is not refused for one unlucky game.
fn median_size(play: &mut dyn RandomPlay, max_depth: Option<usize>, enough: f64) -> Result<f64> {
    let (mut sizes, mut steps) = (Vec::new(), 0);
    while sizes.len() < 5 && steps < 2000 {
        let (mut depth, mut weight, mut size) = (0, 1.0, 1.0);
        while weight > 0.0 && size <= enough && goes_on(depth, max_depth)? {
            let counts = play.step(depth)?;
            size += weight * f64::from(counts.size());
            weight = if counts.open > 0 { weight * f64::from(counts.open) } else { 0.0 };
            (depth, steps) = (depth + 1, steps + 1);
        }
        sizes.push(size);
    }
    sizes.sort_unstable_by(f64::total_cmp);
    Ok(sizes[(sizes.len() - 1) / 2])
}

/// The rough number of bits in the counts of all depths together, from one long random game.
pub(crate) fn tally_bits<G: Rules>(game: &G, max_depth: Option<usize>, job: &Job) -> Result<f64> {
    fn total(play: &mut dyn RandomPlay, max_depth: Option<usize>) -> Result<f64> {
        let (mut depth, mut bits, mut total) = (0, 0.0, 0.0);
        while goes_on(depth, max_depth)?
            && let open @ 1.. = play.step(depth)?.open
        {
            bits += f64::from(open).log2();
            (depth, total) = (depth + 1, total + bits);
        }
        Ok(total)
    }
    total(&mut RandomWalk::new(game, game.root(), job), max_depth)
}
