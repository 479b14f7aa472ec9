//! Counts the ways to finish the board from each state, by how many marks each side adds.
//!
//! The work runs from the last cell back to the first. That way the tables are still small, and
//! their counters narrow, at the cells where the states are many.

use std::array;

use hashbrown::HashMap;
use num_bigint::BigUint;

use super::pairs::{Automaton, Link};
use crate::runtime::counter::Counter;
use crate::runtime::error::Result;
use crate::runtime::job::Job;
use crate::runtime::memory::Lease;

const BYTES_PER_TASK: usize = 256 << 10;

/// Which entries the tables have at each cell, and how large they can be.
pub(super) struct Plan {
    cells: usize,
    /// The most marks that the two sides add together.
    height: usize,
    log2_factorials: Vec<f64>,
}

impl Plan {
    pub fn new(cells: usize, height: usize) -> Self {
        let mut log2_factorials = vec![0.0];
        for n in 1..=cells {
            log2_factorials.push(log2_factorials[n - 1] + (n as f64).log2());
        }
        Self { cells, height, log2_factorials }
    }

    /// The numbers of marks, from this cell on, that the earlier cells could bring into balance.
    fn entries(&self, cell: usize) -> impl Iterator<Item = [usize; 2]> {
        let (each, both) = (self.height.div_ceil(2), self.height.min(self.cells - cell));
        let pairs =
            (0..=each.min(both)).flat_map(move |a| (0..=each.min(both - a)).map(move |b| [a, b]));
        pairs.filter(move |[a, b]| a.abs_diff(*b) <= cell + 1)
    }

    /// No count exceeds the number of ways to place the marks at all.
    fn bits(&self, cell: usize) -> u64 {
        let (cells, log2) = (self.cells - cell, &self.log2_factorials);
        let ways = |[a, b]: [usize; 2]| log2[cells] - log2[a] - log2[b] - log2[cells - a - b];
        (self.entries(cell).map(ways).fold(0.0, f64::max) + 1e-6) as u64 + 1
    }

    pub fn table_bytes(&self, cell: usize) -> usize {
        let counter_bytes = match self.bits(cell) {
            0..=32 => 4,
            33..=64 => 8,
            65..=128 => 16,
            bits => BigUint::bytes(bits),
        };
        (self.entries(cell).count() + 1) * counter_bytes
    }
}

/// The number of line-free boards with 0, 1, 2 ... marks added in turn, the first side first.
pub(super) fn line_free_boards(pairs: &Automaton, plan: &Plan, job: &Job) -> Result<Vec<BigUint>> {
    // Past the last cell there is the rejecting state, and one state with one way to finish.
    let last = Tables {
        counts: vec![0u32, 0, 0, 1],
        places: places(plan, plan.cells),
        lease: job.lease(0)?,
    };
    last.continue_back(plan.cells, pairs, plan, job)
}

/// Where each entry lies in a table. Place 0 always holds zero, and stands for missing entries.
fn places(plan: &Plan, cell: usize) -> HashMap<[usize; 2], usize> {
    plan.entries(cell).zip(1..).collect()
}

/// The tables of all the states before one cell, end to end.
struct Tables<'a, C> {
    counts: Vec<C>,
    places: HashMap<[usize; 2], usize>,
    lease: Lease<'a>,
}

impl<'a, C: Counter> Tables<'a, C> {
    fn continue_back(
        mut self,
        mut cell: usize,
        pairs: &Automaton,
        plan: &Plan,
        job: &'a Job,
    ) -> Result<Vec<BigUint>> {
        // Two buffers take turns, which saves the system from clearing fresh pages at every cell.
        let mut spare = Self { counts: vec![], places: HashMap::new(), lease: job.lease(0)? };
        while cell > 0 {
            let bits = plan.bits(cell - 1);
            if bits > C::BITS {
                drop(spare);
                let lease = job.lease(self.counts.len() * C::Wider::bytes(bits))?;
                let counts = self.counts.into_iter().map(C::Wider::from).collect();
                drop(self.lease);
                return Tables { counts, places: self.places, lease }
                    .continue_back(cell, pairs, plan, job);
            }
            cell -= 1;
            spare.places = places(plan, cell);
            let len = pairs.steps[cell].len() * (spare.places.len() + 1);
            spare.lease.resize(len * C::bytes(bits))?;
            spare.counts.reserve_exact(len.saturating_sub(spare.counts.len()));
            spare.counts.resize(len, C::default());
            spare.counts.shrink_to_fit();
            spare.fill(&self, &pairs.steps[cell], job)?;
            std::mem::swap(&mut self, &mut spare);
            job.report(1.0 - 0.7 * cell as f64 / plan.cells as f64);
        }
        let start = &self.counts[self.places.len() + 1..];
        let boards =
            |marks: usize| start[self.places[&[marks.div_ceil(2), marks / 2]]].clone().into();
        Ok((0..=plan.height).map(boards).collect())
    }

    /// Each table is the sum of three of the next cell's, two of them shifted by a mark.
    fn fill(&mut self, next: &Self, steps: &[[Link; 3]], job: &Job) -> Result<()> {
        let (width, next_width) = (self.places.len() + 1, next.places.len() + 1);
        // For each choice at this cell, plain and swapped: the place that each entry draws on.
        let sources = [[0, 0], [1, 0], [0, 1]].map(|[added_a, added_b]| {
            array::from_fn::<_, 2, _>(|swapped| {
                let mut sources = vec![0u32; width];
                for (&[a, b], &place) in &self.places {
                    let mut rest = [a.wrapping_sub(added_a), b.wrapping_sub(added_b)];
                    rest.rotate_left(swapped);
                    sources[place] = next.places.get(&rest).map_or(0, |&source| source as u32);
                }
                sources
            })
        });

        let states_per_task = BYTES_PER_TASK.div_ceil(width * size_of::<C>());
        let tasks =
            self.counts.chunks_mut(states_per_task * width).zip(steps.chunks(states_per_task));
        job.map(tasks, |(tables, steps)| {
            for (table, links) in tables.chunks_mut(width).zip(steps) {
                let [empty, first, second] =
                    links.map(|link| &next.counts[link.state() * next_width..][..next_width]);
                let [i, j, k] = array::from_fn(|choice| {
                    &sources[choice][usize::from(links[choice].is_swapped())]
                });
                for (((count, &i), &j), &k) in table.iter_mut().zip(i).zip(j).zip(k) {
                    let mut sum = empty[i as usize].clone();
                    sum += &first[j as usize];
                    sum += &second[k as usize];
                    *count = sum;
                }
            }
            Ok(())
        })?;
        Ok(())
    }
}
