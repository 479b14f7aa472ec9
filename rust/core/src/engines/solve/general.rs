//! Chooses how to solve a position: by deepening, by plain search, backwards, or by iteration.

use super::alpha_beta::{AlphaBeta, Halt, Priority, Searched};
use super::answers::{Moves, Question, Solution, Solver};
use super::score::{NEVER, Rounded, Score, Window};
use super::{retrograde, value_iteration};
use crate::engines::explore::explore_cycles;
use crate::engines::forecast;
use crate::engines::node::node;
use crate::rules::fallible::Rules;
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

pub fn solver<'a, G: Rules>(
    game: &'a G,
    priority: Option<Priority<G>>,
    job: &'a Job,
) -> Result<Box<dyn Solver<G::State> + 'a>> {
    Ok(Box::new(General::new(game, priority, job)?))
}

struct General<'a, G: Rules> {
    game: &'a G,
    priority: Option<Priority<G>>,
    job: &'a Job<'a>,
    searcher: AlphaBeta<'a, G>,
    /// In a game with both chance and cycles, each position's move that brings the end nearer.
    progress: Option<Vec<u32>>,
    /// Whether nothing has been asked since the root was set.
    is_at_root: bool,
}

impl<G: Rules> Solver<G::State> for General<'_, G> {
    fn value(&mut self, state: &G::State) -> Result<Value> {
        let search = |this: &mut Self| this.searcher.search(state.clone(), 0, Window::ANY);
        self.despite_cycles(&search).map(Rounded::value)
    }

    fn solve(&mut self, state: &G::State, question: Question) -> Result<Solution> {
        if self.searcher.solved.is_some() && self.is_at_root && !self.knows(state)? {
            self.start_again()?;
        }
        if std::mem::take(&mut self.is_at_root)
            && !question.distance
            && question.moves != Moves::All
            && let Some(solution) = self.first_look(state, question)?
        {
            return Ok(solution);
        }
        self.search(state, question).or_else(|error| {
            let is_too_large = error.is_refusal() || matches!(error, Error::TooDeep);
            if !is_too_large || question.distance {
                return Err(error);
            }
            self.start_again()?;
            self.near_win(state, question, Self::PATIENCE, i32::MAX)?.ok_or(error)
        })
    }

    fn move_root(&mut self, root: &G::State) {
        self.searcher.move_root(root);
        self.is_at_root = true;
    }

    fn knows(&self, state: &G::State) -> Result<bool> {
        Ok(self.number_of(state)?.is_some())
    }
}

impl<'a, G: Rules> General<'a, G> {
    /// The moves that are spent on deepening before it is given up.
    const PATIENCE: usize = 2 * G::PACE.patience * 16 / max(size_of::<G::State>(), 16);

    fn new(game: &'a G, priority: Option<Priority<G>>, job: &'a Job) -> Result<Self> {
        let searcher = AlphaBeta::new(game, priority, job)?;
        Ok(Self { game, priority, job, searcher, progress: None, is_at_root: true })
    }

    /// Forgets all but the root.
    fn start_again(&mut self) -> Result<()> {
        let root = self.searcher.root.clone();
        (self.searcher, self.progress) =
            (AlphaBeta::new(self.game, self.priority, self.job)?, None);
        self.searcher.move_root(&root);
        Ok(())
    }

    /// The state's number in the graph that has been solved, if one has.
    fn number_of(&self, state: &G::State) -> Result<Option<usize>> {
        let Some((numbers, _)) = &self.searcher.solved else { return Ok(None) };
        Ok(self.game.key(state)?.and_then(|key| numbers.get(&key)).map(|&number| number as usize))
    }

    fn search(&mut self, state: &G::State, question: Question) -> Result<Solution> {
        let (value, best) = self.despite_cycles(&|this| {
            this.searcher.set_timed(question.distance && this.progress.is_none());
            if this.game.turn(state)? == Turn::Chance {
                return Ok((this.searcher.search(state.clone(), 0, Window::ANY)?, vec![]));
            }
            if let Some(progress) = &this.progress {
                let progress = this.number_of(state)?.map_or(0, |number| progress[number] as usize);
                let (value, best) = this.best_moves(state, Window::ANY, Moves::All)?;
                let one = if best.contains(&progress) { progress } else { best[0] };
                return Ok((value, if question.moves == Moves::All { best } else { vec![one] }));
            }
            let known =
                if question.distance { this.race(state)? } else { this.by_null_windows(state)? };
            let had_met_chance = this.searcher.has_met_chance;
            match known {
                Some(score) if question.moves == Moves::None => Ok((Rounded::exact(score), vec![])),
                Some(score) => {
                    match this.best_moves(state, Window::around(score), question.moves)? {
                        _ if this.searcher.has_met_chance != had_met_chance => {
                            this.best_moves(state, Window::ANY, question.moves)
                        }
                        found => Ok(found),
                    }
                }
                None => this.best_moves(state, Window::ANY, question.moves),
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
                Err(Halt::Cycle) if self.searcher.solved.is_none() => {
                    self.start_again()?;
                    let root = self.searcher.root.clone();
                    let (graph, numbers) = explore_cycles(self.game, root, self.job)?;
                    let scores;
                    (scores, self.progress) = solve_graph(graph, self.job)?;
                    self.searcher.solved = Some((numbers, scores));
                }
                Err(_) => return Err(Error::UNEQUAL_FUTURES),
            }
        }
    }

    /// The score by MTD(f), where there is a table to make its searches cheap, and no chance.
    fn by_null_windows(&mut self, state: &G::State) -> Searched<Option<Score>> {
        if self.searcher.solved.is_some() || self.game.key(state)?.is_none() {
            return Ok(None);
        }
        let (mut range, mut score) = (self.searcher.extremes(0), Score::new(0.0, 0));
        for pass in 0.. {
            if self.searcher.has_met_chance || range.low >= range.high {
                break;
            }
            let window = match score > range.low {
                _ if pass == MOST_NULL_WINDOWS => range,
                true => Window { low: score.nudged(-1), high: score },
                false => Window { low: score, high: score.nudged(1) },
            };
            score = self.searcher.search(state.clone(), 0, window)?.score;
            range.low = if score > window.low { score } else { range.low };
            range.high = if score < window.high { score } else { range.high };
        }
        Ok((!self.searcher.has_met_chance).then_some(range.low))
    }

    /// Looks for a near win before a search of a large game begins. It has a small table of its
    /// own, so that neither the memory nor earlier questions decide which of them names the move.
    fn first_look(&self, state: &G::State, question: Question) -> Result<Option<Solution>> {
        if !self.has_greatest_payoff() || self.searcher.solved.is_some() {
            return Ok(None);
        }
        // At best, alpha-beta visits the square root of a tree.
        let root = node(self.game, state.clone());
        let log_size = forecast::random_games(&root, RANDOM_GAMES, self.job)?.log_size;
        let budget = (10f64.powf(log_size / 2.0) as usize / 16).min(Self::PATIENCE / 4);
        if budget < 1000 {
            return Ok(None);
        }
        let mut apart = Self::new(self.game, self.priority, self.job)?;
        apart.searcher.move_root(state);
        apart.searcher.table.make_repeatable();
        match apart.near_win(state, question, budget, NEAR_PLIES) {
            Err(Error::Memory { .. }) => Ok(None),
            found => found,
        }
    }

    fn has_greatest_payoff(&self) -> bool {
        self.game.payoff_bound().is_finite() && self.game.payoff_bound() > 0.0
    }

    /// Answers a question that is not about distance by deepening, if a side can soon force the
    /// greatest payoff. That cannot show which slower moves win too.
    fn near_win(
        &mut self,
        state: &G::State,
        question: Question,
        budget: usize,
        most_plies: i32,
    ) -> Result<Option<Solution>> {
        let turn = self.game.turn(state)?;
        if !self.has_greatest_payoff() || turn == Turn::Chance {
            return Ok(None);
        }
        self.searcher.set_timed(true);
        self.searcher.most_moves = budget;
        let found = self.deepen(state, &mut 1, most_plies).and_then(|score| {
            self.searcher.most_moves = usize::MAX;
            let best = match question.moves {
                Moves::None => vec![],
                Moves::One => self.best_moves(state, Window::around(score), Moves::One)?.1,
                Moves::All if (score.amount > 0.0) == (turn == Turn::Player(0)) => {
                    return Err(Halt::OverBudget);
                }
                Moves::All => (0..self.game.width(state)?).collect(),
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
    fn race(&mut self, state: &G::State) -> Searched<Option<Score>> {
        if !self.has_greatest_payoff() || self.searcher.solved.is_some() {
            return Ok(None);
        }
        let most = Self::PATIENCE;
        let (mut plies, mut has_cycle, mut found) = (1, false, None);
        for budget in [most / 4096, most / 256, most / 16, most] {
            let known = self.searcher.table.positions();
            self.searcher.most_moves = self.searcher.moves + budget;
            found = unless_halted(self.deepen(state, &mut plies, i32::MAX), &mut has_cycle)?;
            if found.is_none() && !has_cycle && budget < most {
                self.searcher.most_moves = self.searcher.moves + 4 * budget;
                let plain = self.searcher.search(state.clone(), 0, Window::ANY);
                found = unless_halted(plain.map(|value| value.score), &mut has_cycle)?;
            }
            // Deepening that meets few new positions has seen most of the graph, which is small.
            let sizes = known.zip(self.searcher.table.positions());
            let has_seen_most = sizes.is_some_and(|(before, now)| now < before + before / 4);
            if found.is_some() || has_cycle && has_seen_most {
                break;
            }
        }
        self.searcher.most_moves = usize::MAX;
        if has_cycle && found.is_none() { Err(Halt::Cycle) } else { Ok(found) }
    }

    /// The soonest end with the greatest payoff that either side can force.
    fn deepen(&mut self, state: &G::State, plies: &mut i32, most_plies: i32) -> Searched<Score> {
        let bound = self.game.payoff_bound();
        while *plies <= most_plies {
            let (win, loss) = (Score::new(bound, *plies), Score::new(-bound, *plies));
            let wins = Window { low: win.nudged(-1), high: win };
            let most = self.searcher.search(state.clone(), 0, wins)?.score;
            if most >= win {
                return Ok(win);
            }
            let loses = Window { low: loss, high: loss.nudged(1) };
            let least = self.searcher.search(state.clone(), 0, loses)?.score;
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
    fn best_moves(
        &mut self,
        state: &G::State,
        window: Window,
        wanted: Moves,
    ) -> Searched<(Rounded, Vec<usize>)> {
        let (turn, all_moves) = (self.game.turn(state)?, wanted == Moves::All);
        Value::start(turn)?;
        let is_better = |a: Score, b: Score| if turn == Turn::Player(0) { a > b } else { a < b };
        // Among cycles, a move that only keeps the value may never bring the end nearer.
        if !all_moves && self.searcher.solved.is_some() {
            self.searcher.set_timed(true);
        }
        let limits = self
            .searcher
            .extremes(0)
            .and(Window { low: window.low.nudged(1), high: window.high.nudged(-1) });
        let (mut found, mut best) = (vec![], None::<Rounded>);
        for index in 0..self.game.width(state)? {
            let mut window = window;
            // Where chance may have rounded two equal values apart, both must be exact.
            if let Some(best) = best.filter(|_| self.searcher.is_timed() || !all_moves) {
                let ties = i32::from(all_moves);
                match turn {
                    Turn::Player(0) => window.low = window.low.max(best.score.nudged(-ties)),
                    _ => window.high = window.high.min(best.score.nudged(ties)),
                }
            }
            let value = self.searcher.search(self.game.play_nth(state, index)?, 1, window)?;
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

const fn max(a: usize, b: usize) -> usize {
    if a > b { a } else { b }
}

fn unless_halted<T>(searched: Searched<T>, has_cycle: &mut bool) -> Searched<Option<T>> {
    *has_cycle |= matches!(searched, Err(Halt::Cycle));
    match searched {
        Err(Halt::Cycle | Halt::OverBudget) => Ok(None),
        other => other.map(Some),
    }
}
