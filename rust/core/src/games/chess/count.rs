//! Bulk counting, which is most of the work of perft: the number of moves, with no list of them.

use cozy_chess::{BitBoard, Board, Color, File, Piece, Rank};
use cozy_chess::{get_bishop_moves, get_king_moves, get_knight_moves, get_rook_moves};

use crate::runtime::cpu::accelerated;

/// The generator is asked only about checks, pins, the king and captures en passant.
pub fn count_moves(board: &Board) -> usize {
    accelerated(
        #[inline(always)]
        || count(board),
    )
}

#[inline(always)]
fn count(board: &Board) -> usize {
    let constrained = if board.checkers().is_empty() { constrained(board) } else { BitBoard::FULL };
    let generated = if constrained.is_empty() { 0 } else { by_generator(board, constrained) };
    generated + free_moves(board, board.colors(board.side_to_move()) - constrained)
}

/// The pieces whose moves are left to the generator, when the king is not in check.
#[inline(always)]
fn constrained(board: &Board) -> BitBoard {
    let mover = board.side_to_move();
    let (own, king) = (board.colors(mover), board.king(mover));
    let mut constrained = board.pinned() & own;
    let rights = board.castle_rights(mover);
    // A king that castles without a free neighbour must be next to its rook.
    let rooks = if rights.short.or(rights.long).is_some() {
        board.pieces(Piece::Rook)
    } else {
        BitBoard::EMPTY
    };
    if !(get_king_moves(king) & (!own | rooks)).is_empty() {
        constrained |= king.bitboard();
    }
    if let Some(file) = board.en_passant() {
        constrained |= own & file.adjacent() & Rank::Fifth.relative_to(mover).bitboard();
    }
    constrained
}

#[inline(always)]
fn by_generator(board: &Board, pieces: BitBoard) -> usize {
    let mut count = 0;
    board.generate_moves_for(pieces, |batch| {
        count += batch.len();
        false
    });
    count
}

/// The moves of pieces that cannot expose their king.
#[inline(always)]
fn free_moves(board: &Board, free: BitBoard) -> usize {
    let (occupied, open) = (board.occupied(), !board.colors(board.side_to_move()));
    let mut count = pawn_moves(board, free & board.pieces(Piece::Pawn));
    for from in free & board.pieces(Piece::Knight) {
        count += (get_knight_moves(from) & open).len();
    }
    for from in free & (board.pieces(Piece::Bishop) | board.pieces(Piece::Queen)) {
        count += (get_bishop_moves(from, occupied) & open).len();
    }
    for from in free & (board.pieces(Piece::Rook) | board.pieces(Piece::Queen)) {
        count += (get_rook_moves(from, occupied) & open).len();
    }
    count as usize
}

/// All the pawns move at once, on a board that is turned so that they go up.
#[inline(always)]
fn pawn_moves(board: &Board, pawns: BitBoard) -> u32 {
    let mover = board.side_to_move();
    let upright = |set: BitBoard| if mover == Color::White { set.0 } else { set.0.swap_bytes() };
    let (pawns, empty, enemies) =
        (upright(pawns), upright(!board.occupied()), upright(board.colors(!mover)));
    let steps = (pawns << 8) & empty;
    let left = ((pawns & !File::A.bitboard().0) << 7) & enemies;
    let right = ((pawns & !File::H.bitboard().0) << 9) & enemies;
    let mut count = ((steps << 8) & empty & Rank::Fourth.bitboard().0).count_ones();
    for targets in [steps, left, right] {
        // A promotion is four moves.
        count += targets.count_ones() + 3 * (targets & Rank::Eighth.bitboard().0).count_ones();
    }
    count
}
