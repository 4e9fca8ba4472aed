use super::*;
use crate::Color::{Black, White};
use crate::{Color, DrawReason, Game, Position, Status};

const SECOND: i64 = 1000;
const SHUFFLE: &str = "Nf3 Nf6 Ng1 Ng8";

/// A game, and the time on the wall.
struct Table {
    game: HostedGame,
    now_ms: i64,
}

impl Table {
    fn with(fen: Option<&str>, control: Option<&str>, rules: DrawRules) -> Self {
        let start: Position = fen.map(|fen| fen.parse().unwrap()).unwrap_or_default();
        let time_control = control.map(|text| text.parse().unwrap());
        let start_within_ms = control.map(|_| 30 * SECOND);
        let terms = Terms { rules, time_control, start_within_ms, ..Terms::default() };
        Self { game: HostedGame::new(Box::new(Game::new(start)), terms, 0), now_ms: 0 }
    }

    fn new(moves: &str) -> Self {
        let mut table = Self::with(None, None, DrawRules::Fide);
        table.play(0, moves);
        table
    }

    /// With the clock running, after one move each.
    fn timed(control: &str) -> Self {
        let mut table = Self::with(None, Some(control), DrawRules::Fide);
        table.play(3, "a3 a6");
        table
    }

    fn act(&mut self, side: Color, action: Action) -> Result<(), Refusal> {
        let event = match self.game.decide(side, &action, self.now_ms)? {
            Decision::Record(event) => event,
            Decision::Forfeit(forfeit) => forfeit.rule(true),
            Decision::Unchanged => return Ok(()),
        };
        let foreseen = self.game.ending_after(&event);
        assert!(self.game.is_outcome_of(side, &action, event.what));
        assert!(!self.game.is_outcome_of(!side, &action, event.what));
        self.game.apply(&event).unwrap();
        assert_eq!(foreseen, Some(self.game.status()).filter(|status| status.is_over()));
        assert_eq!(event.clocks_ms, self.game.clock_at(self.now_ms).map(|now| now.remaining_ms));
        Ok(())
    }

    fn play(&mut self, seconds_each: i64, moves: &str) {
        for text in moves.split_whitespace() {
            self.now_ms += seconds_each * SECOND;
            self.act(self.game.board().turn(), Action::Move(text.into())).unwrap();
        }
    }

    fn agree(&mut self, asker: Color, offer: Offer) {
        self.act(asker, Action::Offer(offer)).unwrap();
        self.act(!asker, Action::Accept(offer)).unwrap();
    }

    fn seconds(&self) -> [i64; 2] {
        self.game.clock_at(self.now_ms).unwrap().remaining_ms.map(|ms| ms / SECOND)
    }

    fn seconds_to_flag(&self) -> i64 {
        (self.game.deadline_ms().unwrap() - self.now_ms) / SECOND
    }

    fn offered(&self, offer: Offer) -> Option<Color> {
        self.game.situation(self.now_ms).offers.by(offer)
    }
}

#[test]
fn time_controls_read_as_people_type_them() {
    for (typed, normal) in [
        ("300", "300"),
        ("300+0", "300"),
        (" 300 + 2 ", "300+2"),
        ("300 D5", "300d5"),
        ("300b5", "300b5"),
        ("0.5+0.25", "0.5+0.25"),
        ("40/5400+30:1800+30", "40/5400+30:1800+30"),
        ("40/7200:20/3600:900d30", "40/7200:20/3600:900d30"),
    ] {
        assert_eq!(typed.parse::<TimeControl>().unwrap().to_string(), normal);
    }
    let many = "1/1:".repeat(8) + "1";
    for bad in [
        "", "0", "0+0", "-5", "5m", "nan", "1e3", "300+", "300+2d5", "60:60", "0/60", "9999999",
        &many,
    ] {
        assert!(bad.parse::<TimeControl>().is_err(), "{bad}");
    }
}

#[test]
fn each_kind_of_clock_charges_a_quick_move_and_a_slow_one() {
    for (control, to_flag, after) in [
        ("60", 60, [58, 52]),
        ("60+5", 60, [63, 57]),
        ("60d5", 65, [60, 57]),
        ("60b5", 60, [60, 57]),
    ] {
        let mut table = Table::timed(control);
        assert_eq!((table.seconds(), table.seconds_to_flag()), ([60, 60], to_flag), "{control}");
        table.play(2, "e4");
        table.play(8, "e5");
        assert_eq!(table.seconds(), after, "{control}");
    }
}

#[test]
fn a_delay_stands_still_and_an_offer_does_not_renew_it() {
    let mut table = Table::timed("60d5");
    table.now_ms += 3 * SECOND;
    table.act(White, Action::Offer(Offer::Draw)).unwrap();
    assert_eq!(table.game.clock_at(table.now_ms).unwrap().delay_ms, 2 * SECOND);
    table.now_ms += 3 * SECOND;
    assert_eq!(table.seconds(), [59, 60]);
}

#[test]
fn a_clock_that_is_all_bonus_allows_each_move_that_long() {
    for (control, left) in [("0+5", 6), ("0b5", 5), ("0d5", 0)] {
        let mut table = Table::timed(control);
        assert_eq!(table.seconds_to_flag(), 5, "{control}");
        table.play(4, "e4 e5");
        assert_eq!(table.seconds(), [left; 2], "{control}");
    }
}

#[test]
fn a_period_adds_its_time_and_brings_its_own_bonus() {
    let mut table = Table::timed("2/100+1:50+10");
    table.play(10, "b3");
    assert_eq!(table.seconds(), [100 - 10 + 1 + 50, 100]);
    table.play(10, "b6 c3");
    assert_eq!(table.seconds(), [141, 141]);
}

#[test]
fn a_last_period_with_a_number_of_moves_repeats() {
    let mut table = Table::timed("2/100");
    table.play(10, "b3 b6 c3 c6 d3");
    assert_eq!(table.seconds(), [270, 180]);
}

#[test]
fn a_flag_falls_at_the_very_millisecond() {
    let mut table = Table::timed("60+5");
    let fall = table.now_ms + 60 * SECOND;
    assert_eq!(table.game.due(fall - 1), None);
    let Some(Decision::Forfeit(flag)) = table.game.due(fall) else { panic!("no flag") };
    assert_eq!(flag.opponent(), Black);
    let draw = Status::Draw(DrawReason::TimeoutWithoutMatingChance);
    assert_eq!(table.game.ending_after(&flag.rule(false)), Some(draw));
    table.game.apply(&flag.rule(true)).unwrap();
    table.now_ms += 1000 * SECOND;
    assert_eq!(
        (table.game.status(), table.seconds()),
        (Status::Timeout { winner: Black }, [0, 60])
    );
    assert_eq!(table.game.due(table.now_ms), None);
}

#[test]
fn time_never_runs_backwards() {
    let mut table = Table::timed("60");
    table.play(-2, "e4");
    assert_eq!(table.game.moves_from(1).iter().map(|m| m.at_ms).collect::<Vec<_>>(), [6000, 6000]);
    assert_eq!(table.seconds(), [60, 60]);
}

#[test]
fn a_timed_game_that_does_not_start_is_aborted() {
    let mut table = Table::with(None, Some("60"), DrawRules::Fide);
    table.play(29, "e4");
    let Some(Decision::Record(event)) = table.game.due(30 * SECOND) else { panic!("no abort") };
    assert_eq!(event.what, Happening::Aborted);
    assert_eq!(Table::new("e4").game.deadline_ms(), None);
}

#[test]
fn an_undo_to_the_start_renews_the_wait_for_first_moves() {
    let mut table = Table::timed("600");
    table.now_ms += 100 * SECOND;
    table.agree(White, Offer::Undo);
    assert_eq!((table.seconds(), table.seconds_to_flag()), ([600, 600], 30));
}

#[test]
fn undo_takes_back_the_askers_move_with_its_reply_and_restores_the_clocks() {
    let mut table = Table::timed("100");
    table.play(10, "e4 e5 Nf3 Nc6");
    table.now_ms += 7 * SECOND;
    table.agree(White, Offer::Undo);
    assert_eq!((table.game.board().ply(), table.seconds()), (4, [90, 90]));
    table.agree(Black, Offer::Undo);
    assert_eq!((table.game.board().ply(), table.seconds()), (3, [90, 100]));
    table.agree(White, Offer::Redo);
    table.agree(White, Offer::Redo);
    assert_eq!((table.game.board().ply(), table.seconds()), (6, [80, 80]));
    assert_eq!(table.act(White, Action::Offer(Offer::Redo)), Err(Refusal::NothingToRedo));
}

#[test]
fn a_new_move_leaves_nothing_to_redo() {
    let mut table = Table::new("e4");
    assert_eq!(table.act(Black, Action::Offer(Offer::Undo)), Err(Refusal::NothingToUndo));
    table.agree(White, Offer::Undo);
    table.act(White, Action::Offer(Offer::Redo)).unwrap();
    table.play(0, "d4");
    assert_eq!(table.act(Black, Action::Accept(Offer::Redo)), Err(Refusal::NoOffer(Offer::Redo)));
    assert_eq!(table.act(Black, Action::Offer(Offer::Redo)), Err(Refusal::NothingToRedo));
}

#[test]
fn a_draw_offer_outlives_its_makers_move_but_not_its_receivers() {
    let mut table = Table::new("e4 e5");
    table.act(White, Action::Offer(Offer::Draw)).unwrap();
    assert_eq!(table.act(White, Action::Accept(Offer::Draw)), Err(Refusal::NoOffer(Offer::Draw)));
    table.play(0, "Nf3");
    assert_eq!(table.offered(Offer::Draw), Some(White));
    table.play(0, "Nc6");
    assert_eq!(table.offered(Offer::Draw), None);
}

#[test]
fn crossed_draw_offers_agree_once_each_side_has_moved() {
    let mut table = Table::new("e4");
    table.act(Black, Action::Offer(Offer::Draw)).unwrap();
    assert_eq!(table.act(White, Action::Accept(Offer::Draw)), Err(Refusal::TooEarlyToAgree));
    table.play(0, "e5");
    table.act(White, Action::Offer(Offer::Draw)).unwrap();
    assert_eq!(table.game.status(), Status::Draw(DrawReason::Agreement));
}

#[test]
fn a_claim_needs_the_turn_and_the_repetition() {
    let mut table = Table::new(&format!("{SHUFFLE} Nf3 Nf6 Ng1"));
    let claim = |text: &str| Action::Claim(Some(text.into()));
    assert_eq!(table.act(White, Action::Claim(None)), Err(Refusal::NotYourTurn(Black)));
    assert_eq!(table.act(Black, Action::Claim(None)), Err(Refusal::NothingToClaim));
    assert_eq!(table.act(Black, claim("e5")), Err(Refusal::NothingToClaim));
    table.act(Black, claim("Ng8")).unwrap();
    assert_eq!(table.game.status(), Status::Draw(DrawReason::ThreefoldRepetition));
    assert_eq!(table.game.board().ply(), 8);
}

#[test]
fn online_rules_need_no_claim_and_fide_rules_none_at_the_fifth_time() {
    let mut online = Table::with(None, None, DrawRules::Online);
    online.play(0, &[SHUFFLE; 2].join(" "));
    assert_eq!(online.game.status(), Status::Draw(DrawReason::ThreefoldRepetition));
    let fide = Table::new(&[SHUFFLE; 4].join(" "));
    assert_eq!(fide.game.status(), Status::Draw(DrawReason::FivefoldRepetition));
}

#[test]
fn mate_on_the_fiftieth_move_is_mate() {
    for (text, status) in [
        ("Ra8", Status::Checkmate { winner: White }),
        ("Ra7", Status::Draw(DrawReason::FiftyMoves)),
    ] {
        let mut table =
            Table::with(Some("7k/8/6K1/8/8/8/8/R7 w - - 99 80"), None, DrawRules::Online);
        table.play(0, text);
        assert_eq!(table.game.status(), status);
    }
}

/// The model is a plain list of each move's side, time and clock, beside the packed timesheet.
#[test]
fn random_play_with_undo_and_redo_keeps_every_moves_times() {
    let mut random = fastrand::Rng::with_seed(5);
    for round in 0..30 {
        let black_first = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1";
        let fen = (round % 2 == 0).then_some(black_first);
        let control = ["2000000+7", "9/2000000d3", "2000000b9"][round % 3];
        let mut table = Table::with(fen, Some(control), DrawRules::Fide);
        let mut model = Vec::new();
        for _ in 0..250 {
            let digits = random.u32(0..7);
            table.now_ms += random.i64(0..10_i64.pow(digits));
            let (board, side) = (table.game.board(), Color::ALL[random.usize(..2)]);
            let (turn, ply, legal) = (board.turn(), board.ply(), board.legal_moves());
            let offer = [Offer::Undo, Offer::Redo][random.usize(..2)];
            if random.u8(..3) == 0 {
                let _ = table.act(side, Action::Offer(offer));
                let _ = table.act(!side, Action::Accept(offer));
            } else if let Some(played) = random.choice(legal)
                && table.act(turn, Action::Move(played.to_string())).is_ok()
            {
                let clock_ms =
                    table.game.clock_at(table.now_ms).unwrap().remaining_ms[turn.index()];
                model.truncate(ply);
                model.push((played, turn, table.now_ms, Some(clock_ms)));
            }
            let ply = table.game.board().ply();
            for first in [0, ply.saturating_sub(1), ply] {
                let kept = table.game.moves_from(first).into_iter();
                let kept: Vec<_> = kept.map(|m| (m.played, m.side, m.at_ms, m.clock_ms)).collect();
                assert_eq!(kept, model[first..ply]);
            }
        }
    }
}

#[test]
fn the_longest_time_control_reads_back() {
    let longest = ["65535/2591999.999+2591999.999"; 8].join(":");
    assert_eq!(longest.parse::<TimeControl>().unwrap().to_string(), longest);
}
