//! Counts the ways to finish the board from each state, by how many marks each side adds.
//!
//! A table is the state's generating polynomial, with a variable for each side's marks, and each
//! cell multiplies the vector of tables by a sparse transfer matrix.
//!
//! The work runs from the last cell back to the first. That way the tables are still small, and
//! their counters narrow, at the cells where the states are many.

use std::array;
use std::iter::repeat_n;
use std::ops::Range;

use num_bigint::BigUint;

use super::layout::Layout;
use super::product::{Automaton, Transition};
use crate::runtime::counter::Counter;
use crate::runtime::error::Result;
use crate::runtime::job::Job;
use crate::runtime::memory::Lease;

const BYTES_PER_TASK: usize = 256 << 10;

/// For each start, the number of boards with 0, 1, 2 ... marks added in turn, the first side first.
pub(super) fn count<const N: usize>(
    product: &Automaton,
    layout: &Layout,
    job: &Job,
) -> Result<[Vec<BigUint>; N]> {
    // Past the last cell there is the rejecting state, and one state with one way to finish.
    let last = Tables {
        counts: vec![0u32, 0, 0, 1],
        offsets: Offsets::new(layout, layout.cells),
        lease: job.lease(0)?,
    };
    last.continue_back(layout.cells, product, layout, job)
}

/// Where each entry lies in a table. Offset 0 always holds zero, and stands for missing entries.
#[derive(Default)]
struct Offsets {
    /// Each row's first offset, and the entries in it.
    rows: Vec<(usize, Range<usize>)>,
    width: usize,
}

impl Offsets {
    fn new(layout: &Layout, cell: usize) -> Self {
        let mut width = 1;
        let rows = layout.rows(cell).map(|row| {
            width += row.len();
            (width - row.len(), row)
        });
        Self { rows: rows.collect(), width }
    }

    fn of(&self, mut marks: [usize; 2], is_swapped: bool) -> usize {
        if is_swapped {
            marks.reverse();
        }
        match self.rows.get(marks[0]) {
            Some((first, row)) if row.contains(&marks[1]) => first + marks[1] - row.start,
            _ => 0,
        }
    }
}

/// The tables of all the states before one cell, end to end.
struct Tables<'a, C> {
    counts: Vec<C>,
    offsets: Offsets,
    lease: Lease<'a>,
}

impl<'a, C: Counter> Tables<'a, C> {
    fn continue_back<const N: usize>(
        mut self,
        mut cell: usize,
        product: &Automaton,
        layout: &Layout,
        job: &'a Job,
    ) -> Result<[Vec<BigUint>; N]> {
        // Two buffers take turns, which saves the system from clearing fresh pages at every cell.
        let mut spare = Self { counts: vec![], offsets: Offsets::default(), lease: job.lease(0)? };
        while cell > 0 {
            let bits = layout.bits(cell - 1);
            if bits > C::BITS {
                drop(spare);
                let lease = job.lease(self.counts.len() * C::Wider::bytes(bits))?;
                let counts = self.counts.iter().map(|count| C::Wider::from(count.clone()));
                let mut wider = Vec::new();
                append(&mut wider, counts, job)?;
                drop((self.counts, self.lease));
                return Tables { counts: wider, offsets: self.offsets, lease }
                    .continue_back(cell, product, layout, job);
            }
            cell -= 1;
            spare.offsets = Offsets::new(layout, cell);
            let len = product.steps[cell].len() * spare.offsets.width;
            spare.lease.resize(len * C::bytes(bits))?;
            spare.counts.truncate(len);
            let zeros = repeat_n(C::default(), len - spare.counts.len());
            append(&mut spare.counts, zeros, job)?;
            spare.counts.shrink_to_fit();
            spare.fill(&self, &product.steps[cell], layout.entries(cell).collect(), job)?;
            std::mem::swap(&mut self, &mut spare);
            job.report(1.0 - 0.7 * cell as f64 / layout.cells as f64);
        }
        Ok(array::from_fn(|constraint| {
            let start = product.starts[constraint];
            let table = &self.counts[start.state() * self.offsets.width..];
            let offset =
                |marks: usize| self.offsets.of([marks.div_ceil(2), marks / 2], start.is_swapped());
            (0..=layout.height).map(|marks| table[offset(marks)].clone().into()).collect()
        }))
    }

    /// Each table is the sum of three of the next cell's, two of them shifted by a mark.
    fn fill(
        &mut self,
        next: &Self,
        steps: &[[Transition; 3]],
        entries: Vec<[usize; 2]>,
        job: &Job,
    ) -> Result<()> {
        let (width, next_width) = (self.offsets.width, next.offsets.width);
        // For each choice at this cell, plain and swapped: the offset that each entry draws on.
        let sources = [[0, 0], [1, 0], [0, 1]].map(|[added_a, added_b]| {
            [false, true].map(|is_swapped| {
                let rests =
                    entries.iter().map(|[a, b]| [a.wrapping_sub(added_a), b.wrapping_sub(added_b)]);
                let sources = rests.map(|rest| next.offsets.of(rest, is_swapped) as u32);
                [0].into_iter().chain(sources).collect::<Vec<_>>()
            })
        });

        let states_per_task = BYTES_PER_TASK.div_ceil(width * size_of::<C>());
        let tasks =
            self.counts.chunks_mut(states_per_task * width).zip(steps.chunks(states_per_task));
        job.map(tasks, |(tables, steps)| {
            for (table, transitions) in tables.chunks_mut(width).zip(steps) {
                let after = |choice: usize| {
                    let transition: Transition = transitions[choice];
                    let offsets = &sources[choice][usize::from(transition.is_swapped())];
                    (&next.counts[transition.state() * next_width..][..next_width], offsets)
                };
                let ((empty, i), (first, j), (second, k)) = (after(0), after(1), after(2));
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

/// Gigabytes of fresh memory take seconds to touch, so the job is checked on the way.
fn append<C>(
    counts: &mut Vec<C>,
    mut more: impl ExactSizeIterator<Item = C>,
    job: &Job,
) -> Result<()> {
    counts.reserve_exact(more.len());
    while more.len() > 0 {
        counts.extend(more.by_ref().take(1 << 20));
        job.check()?;
    }
    Ok(())
}
