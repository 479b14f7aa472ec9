//! Enumeration one node at a time, which serves any game.

use super::Subtrees;
use crate::rules::game::Game;
use crate::rules::game::goes_on;
use crate::rules::tally::Tally;
use crate::runtime::error::Result;
use crate::runtime::job::Job;

/// A depth-first walk on a stack of its own, so that no line of play overflows the thread's.
pub fn walk<G: Game>(game: &G, subtrees: Subtrees<G::State>, job: &Job) -> Result<Tally<u64>> {
    let Subtrees { roots, depth, max_depth, .. } = subtrees;
    let mut tally = Tally::default();
    let mut stack: Vec<_> = roots.iter().map(|root| (root.clone(), depth)).collect();
    let (mut step, mut lease) = (0, job.lease(0)?);
    while let Some((state, depth)) = stack.pop() {
        let capacity = stack.capacity();
        let brood = if max_depth == Some(depth + 1) {
            game.expand(&state, drop)
        } else {
            game.expand(&state, |child| stack.push((child, depth + 1)))
        };
        tally.add_brood(depth + 1, brood);
        if brood.open > 0 {
            goes_on(depth + 1, max_depth)?;
        }
        if stack.capacity() > capacity {
            lease.resize(stack.capacity() * size_of::<(G::State, usize)>())?;
        }
        step += 1;
        job.check_at(step)?;
    }
    Ok(tally)
}
