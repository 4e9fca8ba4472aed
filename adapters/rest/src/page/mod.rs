//! The web page, its assets and pictures of boards.

mod files;

use checkmate_diagrams::Diagram;
use checkmate_documents::position::bad_fen;
use checkmate_documents::problem::Problem;
use checkmate_documents::verdict::invalid_board;
use checkmate_domain::detector::Board;
use checkmate_domain::variants::{Standard, Variants};
use checkmate_domain::{Color, Setup, Variant};
use poem::Request;
use poem::web::Accept;
use poem_openapi::param::Query;
use poem_openapi::payload::PlainText;
use poem_openapi::{ApiResponse, Enum, OpenApi, ResponseContent};

use self::files::File;
use crate::Tag;
use crate::accept::wants_plain_text;
use crate::access::{Anybody, KeyHolder};
use crate::codes::{INVALID_BOARD, KEY, MALFORMED_REQUEST};
use crate::flag::{Flag, yes};
use crate::refusal::Refusal;

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/// `GET /`, `/assets/...` and `/positions/diagram.svg`.
pub struct PageApi;

/// The side whose first row is at the bottom of a picture.
#[derive(Clone, Copy, Default, Enum)]
#[oai(rename_all = "lowercase")]
enum Orientation {
    #[default]
    White,
    Black,
}

#[derive(ApiResponse)]
enum Picture {
    /// An SVG that needs no other file.
    #[oai(status = 200)]
    Svg(
        SvgText,
        /// A picture may be kept for a day.
        #[oai(header = "Cache-Control")]
        String,
        /// `Accept`, since it chooses the content type.
        #[oai(header = "Vary")]
        String,
    ),
}

#[derive(ResponseContent)]
enum SvgText {
    #[oai(content_type = "image/svg+xml")]
    Svg(PlainText<String>),
    Plain(PlainText<String>),
}

#[OpenApi]
impl PageApi {
    #[oai(path = "/", method = "get", hidden)]
    async fn index(&self, _caller: Anybody, request: &Request) -> File {
        File::index(request)
    }

    #[oai(path = "/assets/*name", method = "get", hidden)]
    async fn asset(&self, _caller: Anybody, request: &Request) -> poem::Result<File> {
        let name = request.raw_path_param("name").unwrap_or_default();
        File::asset(name, request).await
    }

    /// Draw a board
    ///
    /// A picture of the board with the detector's explanation drawn on it: checks, closed squares,
    /// pins and ways out. It adds nothing to the statistics. Another variant's board has no such
    /// marks, but shows its pockets and its counts of checks.
    #[oai(
        path = "/positions/diagram.svg",
        method = "get",
        operation_id = "get_diagram",
        tag = "Tag::Positions"
    )]
    async fn diagram(
        &self,
        _caller: KeyHolder,
        /// A FEN, or just its placement.
        #[oai(default = "start")]
        fen: Query<String>,
        /// The side at the bottom.
        #[oai(default)]
        orientation: Query<Orientation>,
        /// False for the pieces alone, as for a puzzle.
        #[oai(default = "yes")]
        explain: Flag,
        /// A built-in variant, such as `crazyhouse`. With no `fen`, its starting position is drawn.
        variant: Query<Option<String>>,
        accept: Accept,
    ) -> Result<Picture, Refusal<{ KEY | MALFORMED_REQUEST | INVALID_BOARD }>> {
        let bottom = match *orientation {
            Orientation::White => Color::White,
            Orientation::Black => Color::Black,
        };
        let rules = variant.as_deref().map(|name| Variants::built_in().find(name)).transpose();
        let diagram = match rules.map_err(|error| Problem::malformed_request(error.to_string()))? {
            Some(rules) if rules.name() != Standard::NAME => {
                let start = rules.start(Some(fen.as_str()).filter(|&fen| fen != START));
                checkmate_diagrams::of_game(&*start.map_err(|error| bad_fen(&error))?.0, bottom)
            }
            _ => {
                let board = judge(&fen)?;
                let diagram = Diagram::new(&board).seen_by(bottom);
                if explain.0 { diagram.explained() } else { diagram }.to_string()
            }
        };
        let is_plain = wants_plain_text(&accept, "image/svg+xml");
        let text = if is_plain { SvgText::Plain } else { SvgText::Svg }(PlainText(diagram));
        Ok(Picture::Svg(text, "public, max-age=86400".to_owned(), "Accept".to_owned()))
    }
}

fn judge(fen: &str) -> Result<Board, Problem> {
    let setup =
        Setup::from_fen(fen).map_err(|error| Problem::malformed_request(error.to_string()))?;
    Board::judge(setup).map_err(|invalid| invalid_board(&invalid))
}

fn start() -> String {
    START.to_owned()
}
