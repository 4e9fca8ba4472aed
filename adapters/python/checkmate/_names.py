"""The numbers of colours, piece types and squares."""

Color = bool
PieceType = int
Square = int

WHITE, BLACK = True, False
COLORS = [WHITE, BLACK]
COLOR_NAMES = ["black", "white"]

PIECE_TYPES = range(1, 7)
PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING = PIECE_TYPES
PIECE_SYMBOLS = [None, *"pnbrqk"]
PIECE_NAMES = [None, "pawn", "knight", "bishop", "rook", "queen", "king"]

FILE_NAMES = list("abcdefgh")
RANK_NAMES = list("12345678")
SQUARES = range(64)
SQUARE_NAMES = [file + rank for rank in RANK_NAMES for file in FILE_NAMES]
A1, B1, C1, D1, E1, F1, G1, H1 = SQUARES[0:8]
A2, B2, C2, D2, E2, F2, G2, H2 = SQUARES[8:16]
A3, B3, C3, D3, E3, F3, G3, H3 = SQUARES[16:24]
A4, B4, C4, D4, E4, F4, G4, H4 = SQUARES[24:32]
A5, B5, C5, D5, E5, F5, G5, H5 = SQUARES[32:40]
A6, B6, C6, D6, E6, F6, G6, H6 = SQUARES[40:48]
A7, B7, C7, D7, E7, F7, G7, H7 = SQUARES[48:56]
A8, B8, C8, D8, E8, F8, G8, H8 = SQUARES[56:64]

STARTING_BOARD_FEN = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"
STARTING_FEN = f"{STARTING_BOARD_FEN} w KQkq - 0 1"


def square(file_index: int, rank_index: int) -> Square:
    return 8 * rank_index + file_index


def square_file(square: Square) -> int:
    return square % 8


def square_rank(square: Square) -> int:
    return square // 8


def square_name(square: Square) -> str:
    return SQUARE_NAMES[square]


def parse_square(name: str) -> Square:
    if name not in SQUARE_NAMES:
        raise ValueError(f"{name!r} is no square: they are a1 to h8.")
    return SQUARE_NAMES.index(name)


def square_mirror(square: Square) -> Square:
    """The same square from the other side's end of the board."""
    return square ^ A8


def square_distance(a: Square, b: Square) -> int:
    """A king's steps between them."""
    return max(abs(axis(a) - axis(b)) for axis in (square_file, square_rank))


def piece_symbol(piece_type: PieceType) -> str:
    return str(PIECE_SYMBOLS[piece_type])


def piece_name(piece_type: PieceType) -> str:
    return str(PIECE_NAMES[piece_type])
