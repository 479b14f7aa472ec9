//! A first look at what can follow a position, which costs only a few random games.

use hashbrown::HashSet;
use rand::{RngExt, SeedableRng};

use crate::engines::node::Node;
use crate::runtime::error::Result;
use crate::runtime::job::Job;
use crate::runtime::random::Random;

/// One position always gives the same.
#[derive(Default)]
pub(crate) struct RandomGames {
    /// The mean logarithm, to base ten, of the product of the numbers of moves along a game.
    pub log_size: f64,
    /// Whether a position came again, or a game had to be cut off.
    pub seems_endless: bool,
}

pub(crate) fn random_games(
    root: &Node,
    [games, most_plies]: [usize; 2],
    job: &Job,
) -> Result<RandomGames> {
    let (mut random, mut found) = (Random::seed_from_u64(0), RandomGames::default());
    for _ in 0..games {
        let (mut node, mut seen, mut plies) = (root.copy(), HashSet::new(), 0);
        while let moves @ 1.. = node.choices()? {
            job.check_wide(moves)?;
            found.seems_endless |= plies == most_plies
                || node.fingerprint()?.is_some_and(|fingerprint| !seen.insert(fingerprint));
            if plies == most_plies {
                break;
            }
            found.log_size += (moves as f64).log10() / games as f64;
            (node, plies) = (node.play_nth(random.random_range(0..moves))?, plies + 1);
        }
    }
    Ok(found)
}
