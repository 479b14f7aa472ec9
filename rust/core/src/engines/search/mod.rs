//! Searches a game for one player for a goal, in the ways of Russell and Norvig's chapter 3.
//!
//! A trace's figures are a node's turn to be expanded (from 1, or 0 if it never was), g and h.
//! It is marked if it was dropped as a position that had been reached before.

mod best_first;
mod breadth_first;
mod depth_first;
mod ledger;
mod seen;

pub use ledger::{Found, Limit, Method, Request};

use crate::rules::problem::Problem;
use crate::runtime::error::Result;
use crate::runtime::job::Job;
use ledger::Ledger;

pub fn search<G: Problem>(game: &G, request: Request, job: &Job) -> Result<Found> {
    let mut ledger = Ledger::new(request, job);
    let ending = match request.method {
        Method::BreadthFirst => breadth_first::search(game, &mut ledger),
        Method::DepthFirst | Method::Deepening | Method::DeepeningAStar => {
            depth_first::search(game, &mut ledger)
        }
        Method::UniformCost | Method::Greedy | Method::AStar => {
            best_first::search(game, &mut ledger)
        }
    };
    ledger.close(ending)
}
