//! A position as eight words, which is how it comes from Python and how it is compared.

use cozy_chess::get_pawn_attacks;
use cozy_chess::{BitBoard, Board, BoardBuilder, Color, File, Move, Piece, Rank, Square};

/// The squares of the six kinds of piece, White's squares, and the rights. Those are the rooks
/// that may castle, the square of a legal capture en passant, and [`BLACK_TO_MOVE`].
pub type Key = [u64; 8];

/// On a rank that holds no other right.
const BLACK_TO_MOVE: u64 = 1 << 32;

pub fn of(board: &Board) -> Key {
    let mut rights = if board.side_to_move() == Color::Black { BLACK_TO_MOVE } else { 0 };
    for color in Color::ALL {
        let castling = board.castle_rights(color);
        for file in castling.short.into_iter().chain(castling.long) {
            rights |= Square::new(file, Rank::First.relative_to(color)).bitboard().0;
        }
    }
    rights |= board.en_passant().map_or(0, |file| legal_en_passant(board, file).0);
    let mut key = [0, 0, 0, 0, 0, 0, board.colors(Color::White).0, rights];
    key.iter_mut().zip(Piece::ALL).for_each(|(squares, piece)| *squares = board.pieces(piece).0);
    key
}

fn legal_en_passant(board: &Board, file: File) -> BitBoard {
    let mover = board.side_to_move();
    let to = Square::new(file, Rank::Sixth.relative_to(mover));
    let takers = get_pawn_attacks(to, !mover) & board.colored_pieces(mover, Piece::Pawn);
    let is_legal = takers.iter().any(|from| board.is_legal(Move { from, to, promotion: None }));
    if is_legal { to.bitboard() } else { BitBoard::EMPTY }
}

/// `None` if the generator cannot hold the position.
pub fn board(key: &Key) -> Option<Board> {
    let (mut builder, [.., white, rights]) = (BoardBuilder::empty(), key.map(BitBoard));
    for (piece, &squares) in Piece::ALL.into_iter().zip(key) {
        for square in BitBoard(squares) {
            let color = if white.has(square) { Color::White } else { Color::Black };
            *builder.square_mut(square) = Some((piece, color));
        }
    }
    builder.side_to_move = if rights.0 & BLACK_TO_MOVE == 0 { Color::White } else { Color::Black };
    builder.en_passant = (rights & (Rank::Third.bitboard() | Rank::Sixth.bitboard())).next_square();
    for (color, side) in [(Color::White, white), (Color::Black, !white)] {
        let king = (BitBoard(key[Piece::King as usize]) & side).next_square()?;
        for rook in rights & Rank::First.relative_to(color).bitboard() {
            let castling = builder.castle_rights_mut(color);
            let right = if rook < king { &mut castling.long } else { &mut castling.short };
            *right = Some(rook.file());
        }
    }
    builder.build().ok().filter(|board| of(board) == *key)
}
