//! Counts a noughts and crosses tree without playing a move.
//!
//! If neither side has a line on a board, no earlier board had one either. So a line-free board
//! with x marks of one side and o of the other is reached in exactly x!·o! orders, and the whole
//! census follows from the number of line-free boards of each size. Three stages find those:
//!
//! 1. [`side`] builds an automaton that reads one side's marks, cell by cell, and rejects a line.
//! 2. [`pairs`] runs two copies of it together, one for each side.
//! 3. [`tables`] counts the ways through that, by how many marks each side has.

mod pairs;
mod side;
mod tables;

use num_bigint::BigUint;

use crate::games::Shape;
use crate::rules::game::Outcome;
use crate::rules::tally::Tally;
use crate::runtime::error::Result;
use crate::runtime::job::Job;

/// Counts from the unfinished board on which the players have marked these cells.
pub fn count(
    shape: Shape,
    first: &[usize],
    second: &[usize],
    max_depth: Option<usize>,
    job: &Job,
) -> Result<Tally> {
    let order: Vec<_> =
        sweep_order(shape).filter(|cell| !first.contains(cell) && !second.contains(cell)).collect();
    let empty = order.len();
    let height = max_depth.map_or(empty, |max_depth| max_depth.min(empty));
    let player = first.len() - second.len();
    let (mover, other) = if player == 0 { (first, second) } else { (second, first) };

    let plan = tables::Plan::new(empty, height);
    let side = side::Automaton::new(shape, &order, [other, mover], &plan, job)?;
    let pairs = pairs::Automaton::new(&side, &plan, job)?;
    drop(side);
    let boards = tables::line_free_boards(&pairs, &plan, job)?;

    let (mut tally, mut orders) = (Tally::default(), BigUint::from(1u32));
    let mut nodes = orders.clone();
    for (depth, boards) in boards.into_iter().enumerate() {
        // The latest mark is its side's 1st, 1st, 2nd, 2nd, 3rd ...
        orders *= depth.div_ceil(2).max(1);
        let undecided = boards * &orders;
        let last_player = (player + depth + 1) as u32 % 2;
        tally.add_leaves(depth, Outcome::won_by(last_player), &(nodes - &undecided));
        if depth == empty {
            tally.add_leaves(depth, Outcome::Draw, &undecided);
        } else {
            tally.add_open(depth, &undecided);
        }
        nodes = undecided * (empty - depth);
    }
    Ok(tally)
}

/// The states must remember the lines that cross the sweep, so it goes where the fewest do: along
/// the short side, unless no line fits that way.
fn sweep_order(Shape { rows, cols, k }: Shape) -> impl Iterator<Item = usize> {
    let by_rows = (cols <= rows) == (k <= rows.min(cols));
    (0..rows * cols).map(move |step| if by_rows { step } else { step % rows * cols + step / rows })
}
