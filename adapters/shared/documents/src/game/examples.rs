//! The examples in the OpenAPI document, taken from a real game.

use checkmate_analysis::opening::Opening;
use checkmate_domain::hosted::{Action, Decision, EngineChoice, HostedGame, Player, Seat, Terms};
use checkmate_domain::{Color, Game};
use checkmate_ports::inbound::finder::GamePage;
use checkmate_ports::inbound::games::{
    CreatedGame, DEFAULT_LEVEL, EngineOffer, EventReport, GameView,
};
use poem_openapi::types::Example;

use super::requests::SeatRequest;
use super::{
    ActionRequest, AdjudicationRequest, ChangeMessage, ClaimRequest, CreatedDocument,
    EnginesDocument, GameDocument, GameListDocument, GuestDocument, HeldSeatDocument,
    InvitationDocument, JoinRequest, MoveRequest, NewGameRequest, StateMessage, TokenDocument,
};

const CREATED_MS: i64 = 1_790_000_000_000;
const TIME_CONTROL: &str = "300+2";
const ENGINE: EngineChoice = EngineChoice::Level(DEFAULT_LEVEL);

fn new_game() -> GameView {
    let mut terms = Terms::default();
    terms.seats = [Seat::new(None, Player::default()), Seat::new(None, Player::Engine(ENGINE))];
    terms.time_control = TIME_CONTROL.parse().ok();
    terms.start_within_ms = Some(600_000);
    (terms.is_listed, terms.tags) = (true, [("Event".into(), "Club night".into())].into());
    let game = HostedGame::new(Box::new(<Game>::default()), terms, CREATED_MS);
    GameView {
        id: "k7m2xq9fw4hdz3rb".into(),
        game,
        now_ms: CREATED_MS,
        is_result_pending: false,
        opening: None,
    }
}

fn after_e4() -> (GameView, EventReport) {
    let mut view = new_game();
    view.now_ms += 2500;
    let decision = view.game.decide(Color::White, &Action::Move("e4".to_owned()), view.now_ms);
    let Ok(Decision::Record(event)) = decision else { unreachable!("e4 is legal") };
    view.game.apply(&event).expect("the event was decided for this game");
    view.opening = Some(Opening { eco: "B00", name: "King's Pawn Game" });
    let change = EventReport::new(event, &view.game, 0, view.opening);
    (view, change)
}

impl Example for NewGameRequest {
    fn example() -> Self {
        let black = Some(SeatRequest { name: None, engine: Some((&ENGINE).into()) });
        Self { time_control: Some(TIME_CONTROL.to_owned()), black, ..Self::default() }
    }
}

// The requests carry no version: "Try it out" sends them to a game that may be at any.
impl Example for MoveRequest {
    fn example() -> Self {
        Self { text: "e4".to_owned(), version: None }
    }
}

impl Example for ClaimRequest {
    fn example() -> Self {
        Self { intended: Some("Ng8".to_owned()), version: None }
    }
}

impl Example for ActionRequest {
    fn example() -> Self {
        Self::default()
    }
}

impl Example for AdjudicationRequest {
    fn example() -> Self {
        let note = Some("Black left the hall.".to_owned());
        Self { result: "1-0".to_owned(), note, version: None }
    }
}

impl Example for TokenDocument {
    fn example() -> Self {
        "x".repeat(32).into()
    }
}

impl Example for InvitationDocument {
    fn example() -> Self {
        Self { code: "c".repeat(32) }
    }
}

impl Example for JoinRequest {
    fn example() -> Self {
        Self { code: InvitationDocument::example().code, nonce: None }
    }
}

impl Example for GuestDocument {
    fn example() -> Self {
        (Color::Black, TokenDocument::example().token).into()
    }
}

impl Example for HeldSeatDocument {
    fn example() -> Self {
        Color::Black.into()
    }
}

impl Example for GameDocument {
    fn example() -> Self {
        (&after_e4().0).into()
    }
}

impl Example for CreatedDocument {
    fn example() -> Self {
        let (tokens, arbiter_token) = ([Some("x".repeat(32)), None], "y".repeat(32));
        CreatedGame { view: new_game(), tokens, arbiter_token, warnings: Vec::new() }.into()
    }
}

impl Example for EnginesDocument {
    fn example() -> Self {
        let variants = vec!["standard", "chess960", "king_of_the_hill"];
        vec![EngineOffer { choice: ENGINE, variants }].into()
    }
}

impl Example for StateMessage {
    fn example() -> Self {
        (&new_game()).into()
    }
}

impl Example for ChangeMessage {
    fn example() -> Self {
        (&after_e4().1).into()
    }
}

impl Example for GameListDocument {
    fn example() -> Self {
        (&GamePage { games: vec![after_e4().0], ..GamePage::default() }).into()
    }
}
