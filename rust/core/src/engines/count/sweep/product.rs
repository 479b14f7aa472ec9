//! The product automaton, for both sides: each cell is left empty or marked by one of them.
//!
//! Swapping the sides swaps the counts, so only one of each pair and its mirror is kept.

use hashbrown::hash_map::{Entry, HashMap};

use super::layout::Layout;
use super::side::{self, REJECT};
use crate::runtime::error::Result;
use crate::runtime::job::Job;
use crate::runtime::memory::{Lease, table_bytes};

/// With fewer states than this, building them is quick enough to need no forecast.
const MANY_STATES: usize = 1 << 16;

/// The next state's number, and whether its sides are to be swapped. State 0 rejects.
#[derive(Clone, Copy, Default)]
pub(super) struct Transition(u32);

impl Transition {
    #[inline]
    pub fn state(self) -> usize {
        self.0 as usize >> 1
    }

    #[inline]
    pub fn is_swapped(self) -> bool {
        self.0 & 1 == 1
    }
}

pub(super) struct Automaton<'a> {
    /// For each cell and each state before it: where it leads if it is left empty, if the first
    /// side marks it, and if the second does.
    pub steps: Vec<Vec<[Transition; 3]>>,
    /// One for each constraint.
    pub starts: Vec<Transition>,
    _lease: Lease<'a>,
}

impl<'a> Automaton<'a> {
    pub fn new(side: &side::Automaton, layout: &Layout, job: &'a Job) -> Result<Self> {
        let (mut next, mut steps, mut lease) = (Pairs::default(), Vec::new(), job.lease(0)?);
        let starts =
            side.starts.iter().map(|&[first, second]| next.transition(first, second)).collect();
        for (cell, side_steps) in side.steps.iter().enumerate() {
            job.report(0.3 * cell as f64 / side.steps.len() as f64);
            let states = std::mem::take(&mut next.states);
            next.numbers.clear();
            if states.len() > MANY_STATES {
                job.lease(least_memory(side, cell, states.len(), layout))?;
            }
            lease.grow(states.len() * size_of::<[Transition; 3]>())?;
            // The tables on both sides of a cell are held at once, so they must fit together.
            let tables_before = states.len().saturating_mul(layout.table_bytes(cell));
            let next_table = layout.table_bytes(cell + 1);
            let mut row = Vec::with_capacity(states.len() + 1);
            row.push([Transition::default(); 3]);
            for batch in states.chunks(4096) {
                job.check()?;
                let tables = tables_before + next.states.len() * next_table;
                let numbering = table_bytes::<[u64; 3]>(next.states.len() + 3 * batch.len());
                job.lease(tables.max(numbering + size_of_val(&states[..])))?;
                if next.states.len() > 1 << 30 {
                    return Err(job.memory().exceeded());
                }
                row.extend(batch.iter().map(|pair| {
                    let [[a_left, a_marked], [b_left, b_marked]] =
                        pair.map(|state| side_steps[state as usize]);
                    [
                        next.transition(a_left, b_left),
                        next.transition(a_marked, b_left),
                        next.transition(a_left, b_marked),
                    ]
                }));
            }
            steps.push(row);
        }
        Ok(Self { steps, starts, _lease: lease })
    }
}

/// A low estimate of the memory that is still to be taken, given the pairs at this cell. It lets a
/// hopeless sweep be refused early: where a side has more states, pairs multiply faster still.
fn least_memory(side: &side::Automaton, cell: usize, pairs: usize, layout: &Layout) -> usize {
    let (now, mut transitions, mut tables) = (side.steps[cell].len(), 0, 0);
    for (later, row) in side.steps.iter().enumerate().skip(cell).filter(|(_, row)| row.len() >= now)
    {
        let pairs = (pairs.saturating_mul(row.len()) / now / 2).min(u32::MAX as usize);
        transitions += pairs * size_of::<[Transition; 3]>();
        tables = tables.max(2 * pairs * layout.table_bytes(later));
    }
    transitions + tables
}

/// The states before one cell, numbered from 1 in the order in which they are met.
#[derive(Default)]
struct Pairs {
    states: Vec<[u32; 2]>,
    numbers: HashMap<u64, u32>,
}

impl Pairs {
    #[inline(always)]
    fn transition(&mut self, first: u32, second: u32) -> Transition {
        if first == REJECT || second == REJECT {
            return Transition::default();
        }
        let pair = [first.min(second), first.max(second)];
        let key = u64::from(pair[0]) << 32 | u64::from(pair[1]);
        let number = match self.numbers.entry(key) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(new) => {
                self.states.push(pair);
                *new.insert(self.states.len() as u32)
            }
        };
        Transition(number << 1 | u32::from(first > second))
    }
}
