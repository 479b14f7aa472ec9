//! The automaton for both sides together: each cell is left empty or marked by one of them.
//!
//! Swapping the sides swaps the counts, so only one of each pair and its mirror is kept.

use hashbrown::HashMap;

use super::side::{self, REJECT};
use super::tables::Plan;
use crate::runtime::error::Result;
use crate::runtime::job::Job;
use crate::runtime::memory::{Lease, table_bytes};

/// A state's number, and whether its sides are to be swapped. State 0 rejects.
#[derive(Clone, Copy, Default)]
pub(super) struct Link(u32);

impl Link {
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
    pub steps: Vec<Vec<[Link; 3]>>,
    _lease: Lease<'a>,
}

impl<'a> Automaton<'a> {
    /// The start is state 1.
    pub fn new(side: &side::Automaton, plan: &Plan, job: &'a Job) -> Result<Self> {
        let (mut states, mut steps, mut lease) = (vec![side.starts], Vec::new(), job.lease(0)?);
        let mut numbers = HashMap::new();
        for (cell, side_steps) in side.steps.iter().enumerate() {
            job.report(0.3 * cell as f64 / side.steps.len() as f64);
            lease.grow(states.len() * size_of::<[Link; 3]>())?;
            // The tables on both sides of a cell are held at once, so they must fit together.
            let tables_before = states.len().saturating_mul(plan.table_bytes(cell));
            let (mut next, next_table) = (Vec::new(), plan.table_bytes(cell + 1));
            let mut row = Vec::with_capacity(states.len() + 1);
            row.push([Link::default(); 3]);
            numbers.clear();
            for batch in states.chunks(4096) {
                job.check()?;
                let tables = tables_before + next.len() * next_table;
                job.lease(tables.max(table_bytes::<[u32; 5]>(next.len())))?;
                if next.len() > 1 << 30 {
                    return Err(job.memory().exceeded());
                }
                let mut link = |first: u32, second: u32| {
                    if first == REJECT || second == REJECT {
                        return Link::default();
                    }
                    let pair = [first.min(second), first.max(second)];
                    let key = u64::from(pair[0]) << 32 | u64::from(pair[1]);
                    let number: &u32 = numbers.entry(key).or_insert_with(|| {
                        next.push(pair);
                        next.len() as u32
                    });
                    Link(number << 1 | u32::from(first > second))
                };
                row.extend(batch.iter().map(|pair| {
                    let [[a_left, a_marked], [b_left, b_marked]] =
                        pair.map(|state| side_steps[state as usize]);
                    [link(a_left, b_left), link(a_marked, b_left), link(a_left, b_marked)]
                }));
            }
            steps.push(row);
            states = next;
        }
        Ok(Self { steps, _lease: lease })
    }
}
