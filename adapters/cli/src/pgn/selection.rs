//! Which games are wanted.

use checkmate_domain::patterns::Pattern;
use checkmate_domain::pgn::GameResult;
use checkmate_domain::{Color, Role, Status};
use checkmate_ports::inbound::referee::CheckedGame;
use checkmate_ports::outbound::catalogue::search_key;

const PIECES: [Role; 5] = [Role::QUEEN, Role::ROOK, Role::BISHOP, Role::KNIGHT, Role::PAWN];

/// A game must pass every flag. One that is repeated lets any of its values pass.
#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Choosing games")]
pub(super) struct Filters {
    /// Only games that end in checkmate
    #[arg(long)]
    mate: bool,

    /// Only mates with this name, such as smothered or back_rank
    #[arg(long, value_name = "NAME", value_parser = pattern)]
    pattern: Vec<Pattern>,

    /// Only mates in which this piece attacks the king: queen, rook, bishop, knight or pawn
    #[arg(long, value_name = "TYPE", value_parser = piece)]
    piece: Vec<Role>,

    /// Only games whose White or Black tag holds this text, in any letter case and with or without accents
    #[arg(long, value_name = "TEXT", value_parser = player)]
    player: Vec<String>,

    /// Only games with this result on record: 1-0, 0-1, 1/2-1/2, *, or another such as +/- or 0-0
    #[arg(long, value_name = "R", value_parser = result, allow_hyphen_values = true)]
    result: Vec<String>,
}

impl Filters {
    pub fn is_everything(&self) -> bool {
        let Self { mate, pattern, piece, player, result } = self;
        !mate && pattern.len() + piece.len() + player.len() + result.len() == 0
    }

    pub fn takes(&self, game: &CheckedGame<'_>) -> bool {
        let CheckedGame { record, status, mate, .. } = game;
        let has_player = |text: &String| {
            let mut names = ["White", "Black"].into_iter().filter_map(|side| record.tag(side));
            names.any(|name| search_key(name).contains(text))
        };
        (!self.mate || matches!(status, Status::Checkmate { .. }))
            && passes(&self.pattern, |name| mate.iter().any(|it| it.patterns.contains(name)))
            && passes(&self.piece, |&role| {
                mate.iter().flat_map(|it| &it.attackers).any(|attacker| attacker.role == role)
            })
            && passes(&self.player, has_player)
            && passes(&self.result, |result| {
                // A win by forfeit is a win too.
                let is_won = matches!(record.result(), GameResult::Win(_));
                result == record.result_text() || (is_won && result == record.result().as_str())
            })
    }
}

fn passes<T>(wanted: &[T], fits: impl FnMut(&T) -> bool) -> bool {
    wanted.is_empty() || wanted.iter().any(fits)
}

fn pattern(text: &str) -> Result<Pattern, String> {
    by_name(text, Pattern::ALL, Pattern::name)
}

fn piece(text: &str) -> Result<Role, String> {
    by_name(text, &PIECES, Role::name)
}

/// Letter case, spaces and punctuation do not count.
fn by_name<T: Copy>(text: &str, all: &[T], name: fn(T) -> &'static str) -> Result<T, String> {
    let letters = |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    all.iter().copied().find(|&it| letters(name(it)) == letters(text)).ok_or_else(|| {
        format!("choose from {}", Vec::from_iter(all.iter().copied().map(name)).join(", "))
    })
}

fn player(text: &str) -> Result<String, &'static str> {
    Some(search_key(text)).filter(|it| !it.is_empty()).ok_or("give a part of a name")
}

fn result(text: &str) -> Result<String, &'static str> {
    let result = match &*text.trim().to_lowercase() {
        "white" => Some(GameResult::Win(Color::White).as_str()),
        "black" => Some(GameResult::Win(Color::Black).as_str()),
        "draw" => Some(GameResult::Draw.as_str()),
        score => GameResult::spelling(score),
    };
    result.map(str::to_owned).ok_or("write 1-0, 0-1, 1/2-1/2 or '*', or a forfeit such as +/-")
}
