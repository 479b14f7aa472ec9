//! Plays games between given players.
//!
//! The games are dealt out to series, which play on every thread. A series pauses at a move that
//! only the calling thread can choose: the one solver's, or that of a player from outside.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rand::{Rng, RngExt, SeedableRng};

use super::search::mcts;
use super::solve::{SolveOptions, Solver};
use crate::rules::fallible::Rules;
use crate::rules::game::{LONGEST_PLAYOUT, Turn};
use crate::runtime::cpu::accelerated;
use crate::runtime::error::{Error, Result};
use crate::runtime::job::{Job, lock};
use crate::runtime::memory::BudgetedVec;
use crate::runtime::random::{Random, below, by_chance};

const MOST_SERIES: u64 = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    Random,
    /// Picks evenly among the moves that keep the value.
    Perfect,
    MonteCarlo {
        simulations: u32,
    },
    /// Answers through [`MatchOptions::ask`].
    Outside,
}

/// A decision for a player from outside. Such players see the games one after another.
pub struct Decision<'a> {
    /// An index into [`MatchOptions::players`].
    pub player: usize,
    pub game: u64,
    /// The index among the legal moves of each move so far.
    pub line: &'a [u32],
    /// How many of those moves the last decision of this game came after.
    pub known: usize,
    /// From 0 to 1, for a player who mixes their moves.
    pub random: f64,
}

#[derive(Clone, Copy)]
pub struct MatchOptions<'a> {
    pub players: &'a [Player],
    pub games: u64,
    /// Whether, in game g, the game's player p is played by `players[(p + g) % players.len()]`.
    pub rotate: bool,
    pub seed: u64,
    /// Gives the index of a legal move.
    pub ask: &'a (dyn Fn(Decision) -> Result<usize> + Sync),
}

/// The games, in order.
#[derive(Debug, Default, PartialEq)]
pub struct Played {
    /// The moves of them all, each given by its index among the legal moves.
    pub lines: Vec<u32>,
    pub lengths: Vec<u32>,
    /// For each game, those of the game's own player 0, player 1 and so on. They are NaN if it was
    /// cut off after [`LONGEST_PLAYOUT`] moves.
    pub payoffs: Vec<f64>,
}

pub fn play<'a, G: Rules>(
    game: &G,
    new_solver: &dyn Fn() -> Result<Box<dyn Solver<G::State> + 'a>>,
    options: MatchOptions,
    job: &Job,
) -> Result<Played> {
    let is_serial = G::PACE.is_slow || options.players.contains(&Player::Outside);
    let (count, mut states) = (if is_serial { 1 } else { options.games.min(MOST_SERIES) }, vec![]);
    for _ in 0..count {
        states.push(Mutex::new(game.root()));
    }
    let mut solver = options.players.contains(&Player::Perfect).then(new_solver).transpose()?;
    let state = |number: usize| lock(&states[number]).clone();
    let play_on = &|number: usize, series: &mut Series| {
        let state = &mut *lock(&states[number]);
        accelerated(
            #[inline(always)]
            || advance(game, series, state),
        )
    };
    let best_moves = Box::new(move |number| {
        let every = SolveOptions { distance: false, all_moves: true };
        let solver = solver.as_mut().expect("a perfect player's solver");
        Ok(solver.solve(&state(number), every.into())?.best)
    });
    run(options, count, play_on, best_moves, job)
}

/// Each of the functions takes the number of one of the `count` series.
fn run(
    options: MatchOptions,
    count: u64,
    play_on: &(dyn Fn(usize, &mut Series) -> Result<()> + Sync),
    mut best_moves: Box<dyn FnMut(usize) -> Result<Vec<usize>> + '_>,
    job: &Job,
) -> Result<Played> {
    job.ignore_reports();
    let (done, mut all) = (AtomicU64::new(0), vec![]);
    for number in 0..count {
        let [first, end] = [number, number + 1].map(|number| number * options.games / count);
        all.push(Mutex::new(Series::new(options, first..end, &done, job)?));
    }
    let mut is_going = true;
    while std::mem::take(&mut is_going) {
        job.for_each(all.len(), &|number| play_on(number, &mut lock(&all[number])))?;
        for (number, series) in all.iter().enumerate() {
            let series = &mut *lock(series);
            let Some((player, width)) = series.waiting.take() else { continue };
            job.check()?;
            series.chosen = Some(if options.players[player] == Player::Perfect {
                let best = best_moves(number)?;
                best[below(best.len(), &mut series.random)]
            } else {
                series.ask(player, width)?
            });
            is_going = true;
        }
    }
    // The solver's memory makes room for the result.
    drop(best_moves);
    joined(all.iter().map(|series| lock(series).take_records()).collect(), job)
}

/// Plays on until the series is over, or has to wait for a move.
#[inline(always)]
fn advance<G: Rules>(game: &G, series: &mut Series, now: &mut G::State) -> Result<()> {
    let (mut state, mut chosen) = (now.clone(), series.chosen.take());
    while !series.games.is_empty() {
        let payoff = game.payoff(&state)?;
        if payoff.is_some() || series.line().len() == LONGEST_PLAYOUT {
            let each = if payoff.is_some() { game.payoffs(&state)? } else { None };
            series.end_game(payoff, each)?;
            state = game.root();
            continue;
        }
        let index = match (chosen.take(), game.turn(&state)?) {
            (Some(index), _) => index,
            (_, Turn::Chance) => by_chance(&game.chances(&state)?, &mut series.random),
            (_, Turn::Player(seat)) => {
                let (player, width) = (series.player_in(seat as usize)?, game.width(&state)?);
                series.job.check_wide(width)?;
                match series.options.players[player] {
                    Player::Random => below(width, &mut series.random),
                    Player::MonteCarlo { .. } | Player::Perfect if width == 1 => 0,
                    Player::MonteCarlo { simulations } => {
                        let seed = series.random.random();
                        mcts::most_visited(game, state.clone(), simulations, seed, series.job)?
                    }
                    Player::Perfect | Player::Outside => {
                        (series.waiting, *now) = (Some((player, width)), state);
                        return Ok(());
                    }
                }
            }
        };
        series.records.lines.add(index as u32)?;
        series.job.check_at(series.records.lines.len())?;
        state = game.play_nth(&state, index)?;
    }
    Ok(())
}

struct Records<'a> {
    lines: BudgetedVec<'a, u32>,
    lengths: BudgetedVec<'a, u32>,
    payoffs: BudgetedVec<'a, f64>,
}

impl<'a> Records<'a> {
    fn new(job: &'a Job) -> Self {
        Self { lines: job.vec(), lengths: job.vec(), payoffs: job.vec() }
    }
}

/// Some games that are played one after another. It knows nothing of their rules.
struct Series<'a> {
    options: MatchOptions<'a>,
    job: &'a Job<'a>,
    /// Those that are not over. The first is being played.
    games: Range<u64>,
    /// How many games of the whole match are over.
    done: &'a AtomicU64,
    unreported: u64,
    records: Records<'a>,
    /// Where this game's moves start, and how many of them a player from outside has been told.
    start: usize,
    known: usize,
    /// Who plays the game's own player 0.
    first_player: usize,
    /// Each game has random numbers of its own, so it does not matter which series plays it.
    random: Random,
    first_seed: u64,
    /// The player whose move it waits for, with their number of moves, and then that move.
    waiting: Option<(usize, usize)>,
    chosen: Option<usize>,
}

impl<'a> Series<'a> {
    fn new(
        options: MatchOptions<'a>,
        games: Range<u64>,
        done: &'a AtomicU64,
        job: &'a Job<'a>,
    ) -> Result<Self> {
        let (mut random, mut records) = (Random::seed_from_u64(options.seed), Records::new(job));
        let count = (games.end - games.start) as usize;
        records.lengths.make_room(count)?;
        records.payoffs.make_room(count.saturating_mul(options.players.len()))?;
        let mut series = Self {
            options,
            job,
            games,
            done,
            unreported: 0,
            records,
            start: 0,
            known: 0,
            first_player: 0,
            first_seed: random.next_u64(),
            random,
            waiting: None,
            chosen: None,
        };
        series.start_game();
        Ok(series)
    }

    fn start_game(&mut self) {
        let (number, MatchOptions { players, rotate, .. }) = (self.games.start, self.options);
        (self.start, self.known) = (self.records.lines.len(), 0);
        self.first_player = if rotate { (number % players.len() as u64) as usize } else { 0 };
        self.random = Random::seed_from_u64(self.first_seed.wrapping_add(number));
    }

    /// `payoff` is player 0's, and is the other's loss unless `each` has them all.
    fn end_game(&mut self, payoff: Option<f64>, each: Option<Vec<f64>>) -> Result<()> {
        let (length, players) = (self.line().len() as u32, self.options.players.len());
        let opposed = [payoff.unwrap_or(f64::NAN), -payoff.unwrap_or(f64::NAN)];
        let each = each.as_deref().unwrap_or(&opposed).iter().cycle();
        self.records.payoffs.extend(each.take(players));
        self.records.lengths.push(length);
        self.games.start += 1;
        self.start_game();
        // Threads would queue for the shared count if each told of every game.
        self.unreported += 1;
        if self.games.is_empty() || self.unreported > self.options.games >> 10 {
            let more = std::mem::take(&mut self.unreported);
            let done = self.done.fetch_add(more, Relaxed) + more;
            self.job.report_whole(done as f64 / self.options.games as f64);
        }
        self.job.check_at(self.records.lengths.len())
    }

    #[inline(always)]
    fn line(&self) -> &[u32] {
        &self.records.lines[self.start..]
    }

    #[inline(always)]
    fn player_in(&self, seat: usize) -> Result<usize> {
        let (count, player) = (self.options.players.len(), seat + self.first_player);
        match seat < count {
            true => Ok(if player < count { player } else { player - count }),
            false => Err(Error::UNKNOWN_PLAYER),
        }
    }

    fn ask(&mut self, player: usize, width: usize) -> Result<usize> {
        let (game, random, moves) = (self.games.start, self.random.random(), self.line().len());
        let known = std::mem::replace(&mut self.known, moves);
        match (self.options.ask)(Decision { player, game, line: self.line(), known, random })? {
            index if index < width => Ok(index),
            _ => Err(Error::CHANGING_MOVES),
        }
    }

    fn take_records(&mut self) -> Records<'a> {
        std::mem::replace(&mut self.records, Records::new(self.job))
    }
}

fn joined(parts: Vec<Records>, job: &Job) -> Result<Played> {
    let total = |size: fn(&Records) -> usize| parts.iter().map(size).sum::<usize>();
    let (moves, games) = (total(|part| part.lines.len()), total(|part| part.lengths.len()));
    let payoffs = total(|part| part.payoffs.len());
    let _lease = job.lease(4 * (moves + games) + 8 * payoffs)?;
    let mut played = Played {
        lines: Vec::with_capacity(moves),
        lengths: Vec::with_capacity(games),
        payoffs: Vec::with_capacity(payoffs),
    };
    for part in parts {
        job.check()?;
        played.lines.extend_from_slice(&part.lines);
        played.lengths.extend_from_slice(&part.lengths);
        played.payoffs.extend_from_slice(&part.payoffs);
    }
    Ok(played)
}
