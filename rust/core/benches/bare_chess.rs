//! Chess perft 6 by the move generator alone, which benches/bench_games.py compares ours with.
//! It prints the count and the seconds.

use std::hint::black_box;
use std::time::Instant;

use cozy_chess::Board;

fn perft(board: &Board, depth: u32) -> usize {
    let mut nodes = 0;
    if depth == 1 {
        board.generate_moves(|batch| {
            nodes += batch.len();
            false
        });
    } else {
        board.generate_moves(|batch| {
            for chosen in batch {
                let mut child = board.clone();
                child.play_unchecked(chosen);
                nodes += perft(&child, depth - 1);
            }
            false
        });
    }
    nodes
}

fn main() {
    let start = Instant::now();
    let nodes = perft(&Board::default(), black_box(6));
    println!("{nodes} {}", start.elapsed().as_secs_f64());
}
