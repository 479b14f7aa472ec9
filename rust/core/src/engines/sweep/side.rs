//! The least automaton that reads one side's marks, cell by cell, and rejects any line of them.

use hashbrown::HashMap;

use super::tables::Plan;
use crate::games::Shape;
use crate::runtime::error::Result;
use crate::runtime::job::Job;
use crate::runtime::memory::{Lease, table_bytes};

/// The state after a line has been completed. Every other state is numbered from 1.
pub(super) const REJECT: u32 = 0;
/// The pairs of this many states would fill any machine.
const MOST_STATES: usize = 1 << 20;

pub(super) struct Automaton<'a> {
    /// For each cell and each state before it: the next state if it is left, and if it is marked.
    pub steps: Vec<Vec<[u32; 2]>>,
    pub starts: [u32; 2],
    _lease: Lease<'a>,
}

/// One bit for each line of the board.
type LineSet = Vec<u64>;

impl<'a> Automaton<'a> {
    /// Reads the empty cells in `order`. There is a start state for each set of blocked cells.
    pub fn new(
        shape: Shape,
        order: &[usize],
        blocked: [&[usize]; 2],
        plan: &Plan,
        job: &'a Job,
    ) -> Result<Self> {
        let lines: Vec<Vec<_>> = shape.lines().map(Iterator::collect).collect();
        let set_of = |belongs: &dyn Fn(&[usize]) -> bool| -> LineSet {
            let word = |lines: &[Vec<_>]| {
                lines.iter().rev().fold(0, |word, line| word << 1 | u64::from(belongs(line)))
            };
            lines.chunks(64).map(word).collect()
        };

        // To begin with, a state is the set of lines that could still be completed.
        let mut states: Vec<_> =
            blocked.map(|cells| set_of(&|line| !line.iter().any(|c| cells.contains(c)))).into();
        let (mut steps, mut lease) = (Vec::new(), job.lease(0)?);
        for (index, cell) in order.iter().enumerate() {
            let later = &order[index + 1..];
            let through = set_of(&|line| line.contains(cell));
            let ending =
                set_of(&|line| line.contains(cell) && !line.iter().any(|c| later.contains(c)));
            let set_bytes = table_bytes::<(LineSet, u32)>(1) + 16 + 8 * through.len();
            let _sets = job.lease(3 * states.len() * set_bytes)?;
            lease.grow(8 * states.len())?;

            let mut numbers = HashMap::new();
            let mut number = |live: LineSet| {
                let next = numbers.len() as u32 + 1;
                *numbers.entry(live).or_insert(next)
            };
            let mut row = vec![[REJECT; 2]];
            for live in states {
                job.check_at(row.len())?;
                let left = number(live.iter().zip(&through).map(|(a, b)| a & !b).collect());
                let completes = live.iter().zip(&ending).any(|(a, b)| a & b != 0);
                row.push([left, if completes { REJECT } else { number(live) }]);
            }
            steps.push(row);
            // Pairs far outnumber these states, so the tables cannot fit if this many do not.
            if numbers.len() > MOST_STATES {
                return Err(job.memory().exceeded());
            }
            job.lease(numbers.len() * plan.table_bytes(index + 1) / 4)?;
            states = vec![LineSet::new(); numbers.len()];
            numbers.into_iter().for_each(|(live, number)| states[number as usize - 1] = live);
        }

        let starts = minimise(&mut steps, states.len(), job)?;
        Ok(Self { steps, starts: [starts[1], starts[2]], _lease: lease })
    }
}

/// Joins states that have the same future, from the last cell back. Returns the new numbers of
/// the first cell's states.
fn minimise(steps: &mut [Vec<[u32; 2]>], final_states: usize, job: &Job) -> Result<Vec<u32>> {
    let mut renumbered: Vec<_> = (0..=final_states).map(|state| u32::from(state > 0)).collect();
    for row in steps.iter_mut().rev() {
        job.check()?;
        let (mut numbers, mut distinct) = (HashMap::new(), Vec::new());
        let number = |step: &[u32; 2]| {
            let step = step.map(|state| renumbered[state as usize]);
            *numbers.entry(step).or_insert_with(|| {
                distinct.push(step);
                distinct.len() as u32 - 1
            })
        };
        renumbered = row.iter().map(number).collect();
        *row = distinct;
    }
    Ok(renumbered)
}
