//! Chooses among the ways to count a tree.

use super::kit::Kit;
use super::short_cuts::SUITED;
use crate::engines::enumerate::{self, Pace};
use crate::rules::fallible::Rules;
use crate::rules::tally::Tally;
use crate::runtime::error::{Error, Result};
use crate::runtime::job::Job;

pub const METHODS: [&str; 4] = ["auto", "enumerate", "merge", SUITED[0].0];

/// What to count, and how.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    /// One of [`METHODS`].
    pub method: &'a str,
    pub max_depth: Option<usize>,
    /// Whether siblings that are symmetric images of one another count once.
    pub symmetry: bool,
}

impl<G: Rules> Kit<G> {
    pub(super) fn has_keys(&self) -> Result<bool> {
        Ok(self.game.key(&self.game.root())?.is_some())
    }

    /// The methods that suit a request, quickest first.
    pub(super) fn candidates(
        &self,
        Request { method, max_depth, symmetry }: Request,
    ) -> Result<Vec<&'static str>> {
        let general = if self.has_keys()? { "merge" } else { "enumerate" };
        match (method, &self.short_cut) {
            ("enumerate", _) => Ok(vec!["enumerate"]),
            ("auto" | "merge", _) if symmetry && self.count_folded.is_some() => Ok(vec!["merge"]),
            (_, Some(cut)) if symmetry && self.count_folded.is_some() && cut.name == method => {
                Err(Error::Unsuitable("this method cannot count up to symmetry. Use \"auto\""))
            }
            ("auto", Some(cut)) if (cut.cost)(&self.game, max_depth) == 0.0 => {
                Ok(vec![cut.name, general])
            }
            ("auto", Some(cut)) => Ok(vec![general, cut.name]),
            (_, Some(cut)) if cut.name == method => Ok(vec![cut.name]),
            _ => match SUITED.into_iter().find(|suited| suited.0 == method) {
                Some((method, games)) => Err(Error::OtherGames { method, games }),
                None => Ok(vec![general]),
            },
        }
    }

    /// The tally and the method that gave it. If one will not fit, the next is tried.
    pub(super) fn count_by(&self, request: Request, job: &Job) -> Result<(Tally, &'static str)> {
        let mut result = Err(Error::Stopped);
        for method in self.candidates(request)? {
            result = self.run(Request { method, ..request }, job).map(|tally| (tally, method));
            if !result.as_ref().is_err_and(Error::is_refusal) {
                break;
            }
        }
        result
    }

    fn run(&self, Request { method, max_depth, symmetry }: Request, job: &Job) -> Result<Tally> {
        let game = &self.game;
        if let (true, Some(count)) = (symmetry, self.count_folded) {
            return count(game, method == "merge", max_depth, job);
        }
        match (method, &self.short_cut) {
            ("merge", _) => (self.merge)(game, max_depth, job),
            (_, Some(cut)) if cut.name == method && game.payoff(&game.root())?.is_none() => {
                (cut.count)(game, max_depth, job)
            }
            _ => {
                let pace = if G::IS_INTERPRETED { Pace::INTERPRETED } else { Pace::COMPILED };
                enumerate::count(game, max_depth, self.walker, pace, job)
            }
        }
    }
}
