//! Chooses how to solve a position: by deepening, by plain search, backwards, or by iteration.

use super::alpha_beta::{Effort, Halt, Searched};
use super::answers::{Moves, Question, Solution};
use super::score::{NEVER, Rounded, Score, Window};
use super::{retrograde, value_iteration};
use crate::engines::forecast;
use crate::engines::node::Node;
use crate::rules::game::Turn;
use crate::rules::value::Value;
use crate::runtime::error::{Error, Result};
use crate::runtime::job::Job;
use crate::store::graph::Graph;

/// The first look for a near win goes this deep.
const NEAR_PLIES: i32 = 16;
/// What that may cost is judged from this many random games, of at most so many plies.
const RANDOM_GAMES: [usize; 2] = [2, 60];
/// After so many searches with null windows, one with a wider window finds the value.
const MOST_NULL_WINDOWS: usize = 8;

/// An alpha-beta search of any game, and the state that it is asked about.
pub(super) trait AnySearch {
    fn node(&self) -> Node<'_>;
    /// Searches the state, or else its child after the move at an index.
    fn search(&mut self, child: Option<usize>, window: Window) -> Searched<Rounded>;
    fn effort(&mut self) -> &mut Effort;
    fn is_timed(&self) -> bool;
    fn set_timed(&mut self, is_timed: bool);
    fn extremes(&self) -> Window;
    /// Those that have been put in its table, unless it has had to forget some.
    fn positions(&self) -> Option<usize>;
    /// Forgets all but the root.
    fn start_again(&mut self) -> Result<()>;
    /// A new one whose root is the state, and whose table is repeatable.
    fn apart(&self) -> Result<Box<dyn AnySearch + '_>>;
    /// Has the whole graph below the root scored, and from then on looks positions up in that.
    fn solve_whole(&mut self, score: &mut dyn FnMut(Graph) -> Result<Vec<Rounded>>) -> Result<()>;
    fn is_solved(&self) -> bool;
    /// The state's number in that graph.
    fn number(&self) -> Result<Option<usize>>;
}

/// Answers one question.
pub(super) struct Driver<'a> {
    pub searcher: &'a mut dyn AnySearch,
    /// In a game with both chance and cycles, each position's move that brings the end nearer.
    pub progress: &'a mut Option<Vec<u32>>,
    /// On the payoffs.
    pub bound: f64,
    /// The moves that are spent on deepening before it is given up.
    pub patience: usize,
    pub job: &'a Job<'a>,
}

impl Driver<'_> {
    pub fn value(&mut self) -> Result<Value> {
        self.despite_cycles(&|this| this.searcher.search(None, Window::ANY)).map(Rounded::value)
    }

    /// `is_first` if nothing has been asked since the root was set.
    pub fn solve(&mut self, question: Question, is_first: bool) -> Result<Solution> {
        if self.searcher.is_solved() && is_first && self.searcher.number()?.is_none() {
            self.start_again()?;
        }
        if is_first
            && !question.distance
            && question.moves != Moves::All
            && let Some(solution) = self.first_look(question)?
        {
            return Ok(solution);
        }
        self.search(question).or_else(|error| {
            let is_too_large = error.is_refusal() || matches!(error, Error::TooDeep);
            if !is_too_large || question.distance {
                return Err(error);
            }
            self.start_again()?;
            self.near_win(question, self.patience, i32::MAX)?.ok_or(error)
        })
    }

    fn start_again(&mut self) -> Result<()> {
        *self.progress = None;
        self.searcher.start_again()
    }

    fn search(&mut self, question: Question) -> Result<Solution> {
        let (value, best) = self.despite_cycles(&|this| {
            this.searcher.set_timed(question.distance && this.progress.is_none());
            if this.searcher.node().turn()? == Turn::Chance {
                return Ok((this.searcher.search(None, Window::ANY)?, vec![]));
            }
            if let Some(progress) = this.progress {
                let progress =
                    this.searcher.number()?.map_or(0, |number| progress[number] as usize);
                let (value, best) = this.best_moves(Window::ANY, Moves::All)?;
                let one = if best.contains(&progress) { progress } else { best[0] };
                return Ok((value, if question.moves == Moves::All { best } else { vec![one] }));
            }
            let known = if question.distance { this.race()? } else { this.by_null_windows()? };
            let had_met_chance = this.searcher.effort().has_met_chance;
            match known {
                Some(score) if question.moves == Moves::None => Ok((Rounded::exact(score), vec![])),
                Some(score) => match this.best_moves(Window::around(score), question.moves)? {
                    _ if this.searcher.effort().has_met_chance != had_met_chance => {
                        this.best_moves(Window::ANY, question.moves)
                    }
                    found => Ok(found),
                },
                None => this.best_moves(Window::ANY, question.moves),
            }
        })?;
        let best = if question.moves == Moves::None { vec![] } else { best };
        Ok(Solution { value: value.score.amount, distance: value.score.depth(), best })
    }

    fn despite_cycles<T>(&mut self, search: &dyn Fn(&mut Self) -> Searched<T>) -> Result<T> {
        loop {
            match search(self) {
                Ok(found) => return Ok(found),
                Err(Halt::Failed(error)) => return Err(error),
                Err(Halt::Cycle) if !self.searcher.is_solved() => {
                    self.start_again()?;
                    self.searcher.solve_whole(&mut |graph| {
                        let scores;
                        (scores, *self.progress) = solve_graph(graph, self.job)?;
                        Ok(scores)
                    })?;
                }
                Err(_) => return Err(Error::UNEQUAL_FUTURES),
            }
        }
    }

    /// The score by MTD(f), where there is a table to make its searches cheap, and no chance.
    fn by_null_windows(&mut self) -> Searched<Option<Score>> {
        if self.searcher.is_solved() || self.searcher.node().fingerprint()?.is_none() {
            return Ok(None);
        }
        let (mut range, mut score) = (self.searcher.extremes(), Score::new(0.0, 0));
        for pass in 0.. {
            if self.searcher.effort().has_met_chance || range.low >= range.high {
                break;
            }
            let window = match score > range.low {
                _ if pass == MOST_NULL_WINDOWS => range,
                true => Window { low: score.nudged(-1), high: score },
                false => Window { low: score, high: score.nudged(1) },
            };
            score = self.searcher.search(None, window)?.score;
            range.low = if score > window.low { score } else { range.low };
            range.high = if score < window.high { score } else { range.high };
        }
        Ok((!self.searcher.effort().has_met_chance).then_some(range.low))
    }

    /// Looks for a near win before a search of a large game begins. It has a small table of its
    /// own, so that neither the memory nor earlier questions decide which of them names the move.
    fn first_look(&self, question: Question) -> Result<Option<Solution>> {
        if !self.has_greatest_payoff() || self.searcher.is_solved() {
            return Ok(None);
        }
        // At best, alpha-beta visits the square root of a tree.
        let root = self.searcher.node();
        let log_size = forecast::random_games(&root, RANDOM_GAMES, self.job)?.log_size;
        let budget = (10f64.powf(log_size / 2.0) as usize / 16).min(self.patience / 4);
        if budget < 1000 {
            return Ok(None);
        }
        let (searcher, progress) = (&mut *self.searcher.apart()?, &mut None);
        let mut apart = Driver { searcher, progress, ..*self };
        match apart.near_win(question, budget, NEAR_PLIES) {
            Err(Error::Memory { .. }) => Ok(None),
            found => found,
        }
    }

    fn has_greatest_payoff(&self) -> bool {
        self.bound.is_finite() && self.bound > 0.0
    }

    /// Answers a question that is not about distance by deepening, if a side can soon force the
    /// greatest payoff. That cannot show which slower moves win too.
    fn near_win(
        &mut self,
        question: Question,
        budget: usize,
        most_plies: i32,
    ) -> Result<Option<Solution>> {
        let turn = self.searcher.node().turn()?;
        if !self.has_greatest_payoff() || turn == Turn::Chance {
            return Ok(None);
        }
        self.searcher.set_timed(true);
        self.searcher.effort().most_moves = budget;
        let found = self.deepen(&mut 1, most_plies).and_then(|score| {
            self.searcher.effort().most_moves = usize::MAX;
            let best = match question.moves {
                Moves::None => vec![],
                Moves::One => self.best_moves(Window::around(score), Moves::One)?.1,
                Moves::All if (score.amount > 0.0) == (turn == Turn::Player(0)) => {
                    return Err(Halt::OverBudget);
                }
                Moves::All => (0..self.searcher.node().width()?).collect(),
            };
            Ok(Solution { value: score.amount, distance: score.depth(), best })
        });
        match found {
            Err(Halt::Failed(error)) => Err(error),
            found => Ok(found.ok()),
        }
    }

    /// With a bound on payoffs, deepening finds a quick win however large the game is, and plain
    /// search is quicker for a slow one. They take turns until one succeeds or patience runs out.
    fn race(&mut self) -> Searched<Option<Score>> {
        if !self.has_greatest_payoff() || self.searcher.is_solved() {
            return Ok(None);
        }
        let most = self.patience;
        let (mut plies, mut has_cycle, mut found) = (1, false, None);
        for budget in [most / 4096, most / 256, most / 16, most] {
            let known = self.searcher.positions();
            self.searcher.effort().allow(budget);
            found = unless_halted(self.deepen(&mut plies, i32::MAX), &mut has_cycle)?;
            if found.is_none() && !has_cycle && budget < most {
                self.searcher.effort().allow(4 * budget);
                let plain = self.searcher.search(None, Window::ANY);
                found = unless_halted(plain.map(|value| value.score), &mut has_cycle)?;
            }
            // Deepening that meets few new positions has seen most of the graph, which is small.
            let sizes = known.zip(self.searcher.positions());
            let has_seen_most = sizes.is_some_and(|(before, now)| now < before + before / 4);
            if found.is_some() || has_cycle && has_seen_most {
                break;
            }
        }
        self.searcher.effort().most_moves = usize::MAX;
        if has_cycle && found.is_none() { Err(Halt::Cycle) } else { Ok(found) }
    }

    /// The soonest end with the greatest payoff that either side can force.
    fn deepen(&mut self, plies: &mut i32, most_plies: i32) -> Searched<Score> {
        let bound = self.bound;
        while *plies <= most_plies {
            let (win, loss) = (Score::new(bound, *plies), Score::new(-bound, *plies));
            let wins = Window { low: win.nudged(-1), high: win };
            let most = self.searcher.search(None, wins)?.score;
            if most >= win {
                return Ok(win);
            }
            let loses = Window { low: loss, high: loss.nudged(1) };
            let least = self.searcher.search(None, loses)?.score;
            if least <= loss {
                return Ok(loss);
            } else if most.amount < bound && least.amount > -bound {
                return Err(Halt::OverBudget);
            }
            // A side that cannot win yet cannot before the bound that showed as much.
            let soonest = |score: Score| score.depth().filter(|_| score.amount.abs() == bound);
            let next = soonest(most).into_iter().chain(soonest(least)).min();
            *plies = next.ok_or(Halt::OverBudget)? as i32;
        }
        Err(Halt::OverBudget)
    }

    /// The moves are tried in the game's order, so the one that is named does not depend on how
    /// the search went. The value must lie within the window.
    fn best_moves(&mut self, window: Window, wanted: Moves) -> Searched<(Rounded, Vec<usize>)> {
        let (turn, all_moves) = (self.searcher.node().turn()?, wanted == Moves::All);
        Value::start(turn)?;
        let is_better = |a: Score, b: Score| if turn == Turn::Player(0) { a > b } else { a < b };
        // Among cycles, a move that only keeps the value may never bring the end nearer.
        if !all_moves && self.searcher.is_solved() {
            self.searcher.set_timed(true);
        }
        let limits = self
            .searcher
            .extremes()
            .and(Window { low: window.low.nudged(1), high: window.high.nudged(-1) });
        let (mut found, mut best) = (vec![], None::<Rounded>);
        let width = self.searcher.node().width()?;
        for index in 0..width {
            let mut window = window;
            // Where chance may have rounded two equal values apart, both must be exact.
            if let Some(best) = best.filter(|_| self.searcher.is_timed() || !all_moves) {
                let ties = i32::from(all_moves);
                match turn {
                    Turn::Player(0) => window.low = window.low.max(best.score.nudged(-ties)),
                    _ => window.high = window.high.min(best.score.nudged(ties)),
                }
            }
            let value = self.searcher.search(Some(index), window)?;
            found.push(value);
            if best.is_none_or(|best| is_better(value.score, best.score)) {
                best = Some(value);
            }
            let utmost = if turn == Turn::Player(0) { limits.high } else { limits.low };
            if !all_moves && !is_better(utmost, value.score) {
                break;
            }
        }
        let best = best.expect("an unfinished game has a move");
        let is_best = |value: &Rounded| match all_moves {
            true => value.ties(best),
            false => value.score == best.score,
        };
        let indices = found.iter().enumerate().filter(|(_, value)| is_best(value));
        let most = if all_moves { usize::MAX } else { 1 };
        Ok((best, indices.map(|(index, _)| index).take(most).collect()))
    }
}

/// The score of each position and, if there is chance, its move that makes progress.
fn solve_graph(graph: Graph, job: &Job) -> Result<(Vec<Rounded>, Option<Vec<u32>>)> {
    if !graph.has_chance() {
        return Ok((
            retrograde::scores(&graph, job)?.iter().copied().map(Rounded::exact).collect(),
            None,
        ));
    }
    let _lease = job.lease(graph.bytes())?;
    let (values, progress) = value_iteration::values(&graph, false, job)?;
    let rounded =
        |&Value { amount, rounding }| Rounded { score: Score::new(amount, NEVER), rounding };
    Ok((values.iter().map(rounded).collect(), Some(progress.to_vec())))
}

fn unless_halted<T>(searched: Searched<T>, has_cycle: &mut bool) -> Searched<Option<T>> {
    *has_cycle |= matches!(searched, Err(Halt::Cycle));
    match searched {
        Err(Halt::Cycle | Halt::OverBudget) => Ok(None),
        other => other.map(Some),
    }
}
