//! Every question that can be asked of a game, and which engine answers it.

use std::time::Duration;

use num_bigint::BigUint;

use super::estimating;
use super::kit::Kit;
use super::planner::{CountOptions, Planner};
use crate::engines::chance::{ExtensiveForm, FormOptions, Odds};
use crate::engines::count::external::on_disk::{self, Task, Written};
use crate::engines::count::external::step::Question;
use crate::engines::cycles::refuse_far_cycles;
use crate::engines::estimate::{self, Model, Plan, Sums, Training};
use crate::engines::expand;
use crate::engines::explore::{explore, refuse_near_cycles};
use crate::engines::matches::{self, MatchOptions, Played};
use crate::engines::search::{mcts, minimax, paths};
use crate::engines::solve::tablebase::{self, Tablebase};
use crate::engines::solve::{self, Solution, Solutions, Step, Values};
use crate::rules::fallible::Rules;
use crate::rules::game::Move;
use crate::rules::setup::Setup;
use crate::rules::tally::{Positions, Tally};
use crate::runtime::error::{Error, Result};
use crate::runtime::job::Job;
use crate::store::tree::Tree;

#[derive(Clone, Copy, Debug)]
pub enum Estimator {
    Population,
    Knuth,
    Uniform,
    Playout,
    /// Of the positions, in a game that [`Backend::has_boards`].
    Boards,
}

pub trait Backend: Sync {
    /// The ways in which this game can be counted.
    fn methods(&self) -> Result<Vec<&'static str>>;
    /// The method that a count would start with.
    fn first_choice(&self, options: CountOptions) -> Result<&'static str>;
    /// The tally, and the method that gave it.
    fn count(&self, options: CountOptions, job: &Job) -> Result<(Tally, &'static str)>;
    /// The nodes at exactly this depth.
    fn perft(&self, method: &str, depth: usize, job: &Job) -> Result<BigUint>;
    fn positions(&self, symmetry: bool, max_depth: Option<usize>, job: &Job) -> Result<Positions>;
    /// Whether the states can be written to files.
    fn can_store(&self) -> bool;
    /// Whether they can, and there are not hopelessly many.
    fn is_worth_storing(&self, max_depth: Option<usize>, job: &Job) -> Result<bool>;
    fn height_bound(&self) -> Option<usize>;
    /// [`crate::Game::fault`], which makes void the answer to the question before it.
    fn fault(&self) -> Option<Vec<u64>>;
    /// Part of one step of a merge in files.
    fn step(&self, question: Question, task: &Task, job: &Job) -> Result<Vec<Written>>;
    fn values(&self, steps: &[Step], job: &Job) -> Result<Values>;
    fn solve(&self, options: solve::SolveOptions, job: &Job) -> Result<Solution>;
    /// The solution, and a line of best play by the indices of its moves.
    fn solve_line(&self, options: solve::SolveOptions, job: &Job)
    -> Result<(Solution, Vec<usize>)>;
    /// The value and the distance after each move.
    fn solve_children(&self, distance: bool, job: &Job) -> Result<Vec<Solution>>;
    /// Solves the roots of these games, which have this one's rules, as far as their states fit
    /// its own type.
    fn solve_many(
        &self,
        games: &[Setup],
        options: solve::SolveOptions,
        job: &Job,
    ) -> Result<Solutions>;
    /// Every position's value. Symmetric images that have one key are one position.
    fn tablebase(&self, job: &Job) -> Result<Tablebase>;
    fn sample(&self, estimator: Estimator, plan: &Plan, job: &Job) -> Result<Vec<Sums>>;
    /// The sizes of subtrees, if they can be learnt and that helps.
    fn learn(&self, training: Training, job: &Job) -> Result<Option<Model>>;
    /// Populations that are steered by what [`Self::learn`] gave.
    fn sample_steered(&self, model: &Model, plan: &Plan, job: &Job) -> Result<Vec<Sums>>;
    fn has_boards(&self) -> bool;
    /// [`Self::count`] of the whole tree, unless that would seem to take more nanoseconds.
    fn count_within(&self, budget: f64, job: &Job) -> Result<Option<(Tally, &'static str)>>;
    /// The positions that a [`Quota`](crate::engines::count::quota::Quota) of so many nanoseconds
    /// finds, and whether they are all.
    fn find_positions(&self, budget: f64, is_timed: bool, job: &Job) -> Result<(BigUint, bool)>;
    /// Fails if random play soon comes back to a position.
    fn refuse_cycles_in_play(&self, job: &Job) -> Result<()>;
    fn games(&self, count: u64, seed: u64, job: &Job) -> Result<Vec<Vec<Move>>>;
    fn expand(&self, max_depth: Option<usize>, max_nodes: usize, job: &Job) -> Result<Tree>;
    fn search(&self, options: paths::SearchOptions, job: &Job) -> Result<paths::SearchResult>;
    fn minimax(
        &self,
        options: minimax::MinimaxOptions,
        job: &Job,
    ) -> Result<minimax::MinimaxResult> {
        self.minimax_within(options, None, job)
    }
    fn minimax_within(
        &self,
        options: minimax::MinimaxOptions,
        time_limit: Option<Duration>,
        job: &Job,
    ) -> Result<minimax::MinimaxResult>;
    fn play_match(&self, options: MatchOptions, job: &Job) -> Result<Played>;
    /// Turns a line of indices among the legal moves into the moves themselves.
    fn name_moves(&self, line: &mut [Move], job: &Job) -> Result<()>;
    fn mcts(&self, options: mcts::MctsOptions, job: &Job) -> Result<mcts::MctsResult>;
    /// An error if a position near the root can come again.
    fn refuse_near_cycles(&self, job: &Job) -> Result<()>;
    /// What the engines of [`crate::engines::chance`] work on.
    fn extensive_form<'a>(&self, options: FormOptions, job: &'a Job) -> Result<ExtensiveForm<'a>>;
    /// The odds between random players, if there is a way that needs no extensive form.
    fn random_odds(&self, job: &Job) -> Result<Option<Odds>>;
}

impl<G: Rules> Kit<G> {
    /// Compiled rules are quick enough to be searched for a cycle before every question.
    #[inline(never)]
    fn refuse_endless(&self, max_depth: Option<usize>, job: &Job) -> Result<()> {
        let is_bounded = max_depth.or(self.game.height_bound()).is_some();
        if is_bounded || G::PACE.is_slow {
            return Ok(());
        }
        refuse_near_cycles(&self.game, job)?;
        refuse_far_cycles(&self.game, job)
    }
}

impl<G: Rules> Backend for Kit<G> {
    fn methods(&self) -> Result<Vec<&'static str>> {
        Ok(Planner::new(self)?.methods())
    }

    fn first_choice(&self, options: CountOptions) -> Result<&'static str> {
        Planner::new(self)?.first_choice(options)
    }

    fn count(&self, options: CountOptions, job: &Job) -> Result<(Tally, &'static str)> {
        self.refuse_endless(options.max_depth, job)?;
        Planner::new(self)?.count(options, job)
    }

    fn perft(&self, method: &str, depth: usize, job: &Job) -> Result<BigUint> {
        Planner::new(self)?.perft(method, depth, job)
    }

    fn positions(&self, symmetry: bool, max_depth: Option<usize>, job: &Job) -> Result<Positions> {
        Planner::new(self)?.positions(symmetry, max_depth, job)
    }

    fn can_store(&self) -> bool {
        self.stepper.is_some()
    }

    fn is_worth_storing(&self, max_depth: Option<usize>, job: &Job) -> Result<bool> {
        self.might_fit_on_disk(max_depth, job)
    }

    fn height_bound(&self) -> Option<usize> {
        self.game.height_bound()
    }

    fn fault(&self) -> Option<Vec<u64>> {
        self.game.fault()
    }

    fn step(&self, question: Question, task: &Task, job: &Job) -> Result<Vec<Written>> {
        let stepper = self
            .stepper
            .ok_or(Error::unsuitable("cannot_store", "these states cannot be stored"))?;
        if task.inputs.is_empty() && !question.counts_positions {
            self.refuse_endless(question.max_depth, job)?;
        }
        on_disk::run(&*stepper(&self.game, question), task, job)
    }

    fn values(&self, steps: &[Step], job: &Job) -> Result<Values> {
        solve::values(&self.game, &mut *(self.solver)(&self.game, false, job)?, steps, job)
    }

    fn solve(&self, options: solve::SolveOptions, job: &Job) -> Result<Solution> {
        solve::solve(&self.game, &mut *(self.solver)(&self.game, options.distance, job)?, options)
    }

    fn solve_line(
        &self,
        options: solve::SolveOptions,
        job: &Job,
    ) -> Result<(Solution, Vec<usize>)> {
        let (game, distance) = (&self.game, options.distance);
        let solver = &mut *(self.solver)(game, distance, job)?;
        let line = solve::best_line(game, solver, distance, self.is_same, job)?;
        solver.move_root(&game.root());
        Ok((solve::solve(game, solver, options)?, line))
    }

    fn solve_children(&self, distance: bool, job: &Job) -> Result<Vec<Solution>> {
        let solver = &mut *(self.solver)(&self.game, distance, job)?;
        solve::solve_children(&self.game, solver, distance, job)
    }

    fn solve_many(
        &self,
        games: &[Setup],
        options: solve::SolveOptions,
        job: &Job,
    ) -> Result<Solutions> {
        let (game, mut roots) = (&self.game, job.vec());
        for setup in games {
            job.check_at(roots.len())?;
            let Some(root) = (self.root_of)(game, setup) else { break };
            roots.add(root)?;
        }
        let solver = &mut *(self.solver)(game, options.distance, job)?;
        solve::solve_many(game, solver, &roots, options.into(), job)
    }

    fn tablebase(&self, job: &Job) -> Result<Tablebase> {
        tablebase::by_keys(&self.game, job)
    }

    fn sample(&self, estimator: Estimator, plan: &Plan, job: &Job) -> Result<Vec<Sums>> {
        let game = &self.game;
        match estimator {
            Estimator::Population => estimate::population(game, &self.importance, plan, job),
            Estimator::Knuth => estimate::knuth(game, &self.importance, plan, job),
            Estimator::Playout => estimate::playout(game, plan, job),
            Estimator::Boards => {
                let none = Error::unsuitable("no_boards", "this game's boards cannot be sampled");
                estimate::boards(self.boards().ok_or(none)?, plan, job)
            }
            Estimator::Uniform if G::PACE.is_slow || !self.has_keys()? => {
                estimate::uniform(&explore(game, plan.max_depth, false, job)?, plan, job)
            }
            Estimator::Uniform => {
                self.refuse_endless(plan.max_depth, job)?;
                estimate::uniform(game, plan, job)
            }
        }
    }

    fn learn(&self, training: Training, job: &Job) -> Result<Option<Model>> {
        estimate::learn(&self.game, &self.importance, training, job)
    }

    fn sample_steered(&self, model: &Model, plan: &Plan, job: &Job) -> Result<Vec<Sums>> {
        estimate::steered_population(&self.game, &self.importance, Some(model), plan, job)
    }

    fn has_boards(&self) -> bool {
        self.boards.is_some()
    }

    fn count_within(&self, budget: f64, job: &Job) -> Result<Option<(Tally, &'static str)>> {
        self.refuse_endless(None, job)?;
        estimating::count_within(self, budget, job)
    }

    fn find_positions(&self, budget: f64, is_timed: bool, job: &Job) -> Result<(BigUint, bool)> {
        let list = |quota: &_| self.list_within(quota, job);
        estimating::find_positions(self, &list, self.boards(), (budget, is_timed), job)
    }

    fn refuse_cycles_in_play(&self, job: &Job) -> Result<()> {
        if self.game.height_bound().is_some() { Ok(()) } else { refuse_far_cycles(&self.game, job) }
    }

    fn games(&self, count: u64, seed: u64, job: &Job) -> Result<Vec<Vec<Move>>> {
        self.refuse_endless(None, job)?;
        if !self.has_keys()? {
            // A graph in which nothing is merged keeps every move's index.
            let mut games =
                estimate::games(&explore(&self.game, None, false, job)?, count, seed, job)?;
            if !G::PACE.is_slow {
                games.iter_mut().try_for_each(|indices| self.name_moves(indices, job))?;
            }
            return Ok(games);
        }
        estimate::games(&self.game, count, seed, job)
    }

    fn expand(&self, max_depth: Option<usize>, max_nodes: usize, job: &Job) -> Result<Tree> {
        self.refuse_endless(max_depth, job)?;
        expand::expand(&self.game, max_depth, max_nodes, job)
    }

    fn search(&self, options: paths::SearchOptions, job: &Job) -> Result<paths::SearchResult> {
        let search = self
            .search
            .ok_or(Error::unsuitable("not_one_player", "search is for games of one player"))?;
        search(&self.game, options, job)
    }

    fn minimax_within(
        &self,
        options: minimax::MinimaxOptions,
        time_limit: Option<Duration>,
        job: &Job,
    ) -> Result<minimax::MinimaxResult> {
        self.refuse_endless(options.max_depth, job)?;
        minimax::minimax_within(&self.game, options, time_limit, job)
    }

    fn play_match(&self, options: MatchOptions, job: &Job) -> Result<Played> {
        matches::play(&self.game, &|| (self.solver)(&self.game, false, job), options, job)
    }

    fn name_moves(&self, line: &mut [Move], job: &Job) -> Result<()> {
        let mut state = self.game.root();
        for step in line {
            *step =
                self.game.legal_moves(&state)?.nth(*step as usize).ok_or(Error::UNEQUAL_FUTURES)?;
            state = self.game.after(&state, *step)?;
        }
        job.check()
    }

    fn mcts(&self, options: mcts::MctsOptions, job: &Job) -> Result<mcts::MctsResult> {
        mcts::mcts(&self.game, options, job)
    }

    fn refuse_near_cycles(&self, job: &Job) -> Result<()> {
        match self.game.height_bound() {
            Some(_) => Ok(()),
            None => refuse_near_cycles(&self.game, job),
        }
    }

    fn extensive_form<'a>(&self, options: FormOptions, job: &'a Job) -> Result<ExtensiveForm<'a>> {
        ExtensiveForm::of(&self.game, options, job)
    }

    fn random_odds(&self, job: &Job) -> Result<Option<Odds>> {
        self.random_odds.map(|odds| odds(&self.game, job)).transpose()
    }
}
