use super::Variant;
use crate::Position;
use crate::pieces::Orthodox;

/// The back rank is shuffled, and castling works from wherever king and rooks start (guideline II).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Chess960;

impl Variant for Chess960 {
    type Pieces = Orthodox;
    const NAME: &'static str = "chess960";
    const TITLE: &'static str = "Chess960";
    const ALIASES: &'static [&'static str] =
        &["960", "fischerandom", "fischer random", "frc", "freestyle", "wild/fr"];
    const CHESS960_CASTLING: bool = true;
}

impl Chess960 {
    /// The starting position with this standard number, 0 to 959.
    ///
    /// ```
    /// use checkmate_domain::{Position, variants::Chess960};
    ///
    /// assert_eq!(Chess960::start(518), Some(Position::default()));
    /// assert!(Chess960::start(0).unwrap().to_string().starts_with("bbqnnrkr/"));
    /// ```
    pub fn start(number: u32) -> Option<Position<Self>> {
        shuffle(Self::START, number)?.parse().ok()
    }
}

/// The FEN `start`, with its usual back ranks in the order that has this number.
pub(crate) fn shuffle(start: &str, number: u32) -> Option<String> {
    const KNIGHTS: [[usize; 2]; 10] =
        [[0, 1], [0, 2], [0, 3], [0, 4], [1, 2], [1, 3], [1, 4], [2, 3], [2, 4], [3, 4]];
    let number = number as usize;

    // The number's digits place the pieces. Inserting them in reverse keeps each digit an index.
    let mut rank = String::from("rkr");
    for knight in KNIGHTS.get(number / 96)? {
        rank.insert(*knight, 'n');
    }
    rank.insert(number / 16 % 6, 'q');
    let (light, dark) = (number % 4 * 2 + 1, number / 4 % 4 * 2);
    rank.insert(light.min(dark), 'b');
    rank.insert(light.max(dark), 'b');
    Some(start.replace("rnbqkbnr", &rank).replace("RNBQKBNR", &rank.to_ascii_uppercase()))
}
