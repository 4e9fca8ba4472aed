use super::*;
use crate::Color::{Black, White};
use crate::{Color, DrawReason, Game, Position, Status};

const SECOND: i64 = 1000;
const SHUFFLE: &str = "Nf3 Nf6 Ng1 Ng8";

/// A game, and the time on the wall.
struct Players {
    game: HostedGame,
    now_ms: i64,
}

impl Players {
    fn with(fen: Option<&str>, control: Option<&str>, rules: DrawRules) -> Self {
        let start: Position = fen.map(|fen| fen.parse().unwrap()).unwrap_or_default();
        let time_control = control.map(|text| text.parse().unwrap());
        let start_within_ms = control.map(|_| 30 * SECOND);
        let terms = Terms { rules, time_control, start_within_ms, ..Terms::default() };
        Self { game: HostedGame::new(Box::new(Game::new(start)), terms, 0), now_ms: 0 }
    }

    fn new(moves: &str) -> Self {
        let mut players = Self::with(None, None, DrawRules::Fide);
        players.play(0, moves);
        players
    }

    /// With the clock running, after one move each.
    fn timed(control: &str) -> Self {
        let mut players = Self::with(None, Some(control), DrawRules::Fide);
        players.play(3, "a3 a6");
        players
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
            self.act(self.game.game().turn(), Action::Move(text.into())).unwrap();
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
        self.game.live_state(self.now_ms).offers.by(offer)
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
        "", "0", "0+0", "-5", "5x", "nan", "1e3", "300+", "300+2d5", "60:60", "0/60", "9999999",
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
        let mut players = Players::timed(control);
        assert_eq!(
            (players.seconds(), players.seconds_to_flag()),
            ([60, 60], to_flag),
            "{control}"
        );
        players.play(2, "e4");
        players.play(8, "e5");
        assert_eq!(players.seconds(), after, "{control}");
    }
}

#[test]
fn a_delay_stands_still_and_an_offer_does_not_renew_it() {
    let mut players = Players::timed("60d5");
    players.now_ms += 3 * SECOND;
    players.act(White, Action::Offer(Offer::Draw)).unwrap();
    assert_eq!(players.game.clock_at(players.now_ms).unwrap().delay_ms, 2 * SECOND);
    players.now_ms += 3 * SECOND;
    assert_eq!(players.seconds(), [59, 60]);
}

#[test]
fn a_clock_that_is_all_bonus_allows_each_move_that_long() {
    for (control, left) in [("0+5", 6), ("0b5", 5), ("0d5", 0)] {
        let mut players = Players::timed(control);
        assert_eq!(players.seconds_to_flag(), 5, "{control}");
        players.play(4, "e4 e5");
        assert_eq!(players.seconds(), [left; 2], "{control}");
    }
}

#[test]
fn a_period_adds_its_time_and_brings_its_own_bonus() {
    let mut players = Players::timed("2/100+1:50+10");
    players.play(10, "b3");
    assert_eq!(players.seconds(), [100 - 10 + 1 + 50, 100]);
    players.play(10, "b6 c3");
    assert_eq!(players.seconds(), [141, 141]);
}

#[test]
fn a_last_period_with_a_number_of_moves_repeats() {
    let mut players = Players::timed("2/100");
    players.play(10, "b3 b6 c3 c6 d3");
    assert_eq!(players.seconds(), [270, 180]);
}

#[test]
fn a_flag_falls_at_the_very_millisecond() {
    let mut players = Players::timed("60+5");
    let fall = players.now_ms + 60 * SECOND;
    assert_eq!(players.game.due(fall - 1), None);
    let Some(Decision::Forfeit(flag)) = players.game.due(fall) else { panic!("no flag") };
    assert_eq!(flag.opponent(), Black);
    let draw = Status::Draw(DrawReason::TimeoutWithoutMatingChance);
    assert_eq!(players.game.ending_after(&flag.rule(false)), Some(draw));
    players.game.apply(&flag.rule(true)).unwrap();
    players.now_ms += 1000 * SECOND;
    assert_eq!(
        (players.game.status(), players.seconds()),
        (Status::Timeout { winner: Black }, [0, 60])
    );
    assert_eq!(players.game.due(players.now_ms), None);
}

#[test]
fn time_never_runs_backwards() {
    let mut players = Players::timed("60");
    players.play(-2, "e4");
    assert_eq!(
        players.game.moves_from(1).iter().map(|m| m.at_ms).collect::<Vec<_>>(),
        [6000, 6000]
    );
    assert_eq!(players.seconds(), [60, 60]);
}

#[test]
fn a_timed_game_that_does_not_start_is_aborted() {
    let mut players = Players::with(None, Some("60"), DrawRules::Fide);
    players.play(29, "e4");
    let Some(Decision::Record(event)) = players.game.due(30 * SECOND) else { panic!("no abort") };
    assert_eq!(event.what, EventKind::Aborted);
    assert_eq!(Players::new("e4").game.deadline_ms(), None);
}

#[test]
fn an_undo_to_the_start_renews_the_wait_for_first_moves() {
    let mut players = Players::timed("600");
    players.now_ms += 100 * SECOND;
    players.agree(White, Offer::Undo);
    assert_eq!((players.seconds(), players.seconds_to_flag()), ([600, 600], 30));
}

#[test]
fn undo_takes_back_the_askers_move_with_its_reply_and_restores_the_clocks() {
    let mut players = Players::timed("100");
    players.play(10, "e4 e5 Nf3 Nc6");
    players.now_ms += 7 * SECOND;
    players.agree(White, Offer::Undo);
    assert_eq!((players.game.game().ply(), players.seconds()), (4, [90, 90]));
    players.agree(Black, Offer::Undo);
    assert_eq!((players.game.game().ply(), players.seconds()), (3, [90, 100]));
    players.agree(White, Offer::Redo);
    players.agree(White, Offer::Redo);
    assert_eq!((players.game.game().ply(), players.seconds()), (6, [80, 80]));
    assert_eq!(players.act(White, Action::Offer(Offer::Redo)), Err(Refusal::NothingToRedo));
}

#[test]
fn a_new_move_leaves_nothing_to_redo() {
    let mut players = Players::new("e4");
    assert_eq!(players.act(Black, Action::Offer(Offer::Undo)), Err(Refusal::NothingToUndo));
    players.agree(White, Offer::Undo);
    players.act(White, Action::Offer(Offer::Redo)).unwrap();
    players.play(0, "d4");
    assert_eq!(players.act(Black, Action::Accept(Offer::Redo)), Err(Refusal::NoOffer(Offer::Redo)));
    assert_eq!(players.act(Black, Action::Offer(Offer::Redo)), Err(Refusal::NothingToRedo));
}

#[test]
fn a_draw_offer_outlives_its_makers_move_but_not_its_receivers() {
    let mut players = Players::new("e4 e5");
    players.act(White, Action::Offer(Offer::Draw)).unwrap();
    assert_eq!(players.act(White, Action::Accept(Offer::Draw)), Err(Refusal::NoOffer(Offer::Draw)));
    players.play(0, "Nf3");
    assert_eq!(players.offered(Offer::Draw), Some(White));
    players.play(0, "Nc6");
    assert_eq!(players.offered(Offer::Draw), None);
}

#[test]
fn crossed_draw_offers_agree_once_each_side_has_moved() {
    let mut players = Players::new("e4");
    players.act(Black, Action::Offer(Offer::Draw)).unwrap();
    assert_eq!(players.act(White, Action::Accept(Offer::Draw)), Err(Refusal::TooEarlyToAgree));
    players.play(0, "e5");
    players.act(White, Action::Offer(Offer::Draw)).unwrap();
    assert_eq!(players.game.status(), Status::Draw(DrawReason::Agreement));
}

#[test]
fn a_claim_needs_the_turn_and_the_repetition() {
    let mut players = Players::new(&format!("{SHUFFLE} Nf3 Nf6 Ng1"));
    let claim = |text: &str| Action::Claim(Some(text.into()));
    assert_eq!(players.act(White, Action::Claim(None)), Err(Refusal::NotYourTurn(Black)));
    assert_eq!(players.act(Black, Action::Claim(None)), Err(Refusal::NothingToClaim));
    assert_eq!(players.act(Black, claim("e5")), Err(Refusal::NothingToClaim));
    players.act(Black, claim("Ng8")).unwrap();
    assert_eq!(players.game.status(), Status::Draw(DrawReason::ThreefoldRepetition));
    assert_eq!(players.game.game().ply(), 8);
}

#[test]
fn online_rules_need_no_claim_and_fide_rules_none_at_the_fifth_time() {
    let mut online = Players::with(None, None, DrawRules::Online);
    online.play(0, &[SHUFFLE; 2].join(" "));
    assert_eq!(online.game.status(), Status::Draw(DrawReason::ThreefoldRepetition));
    let fide = Players::new(&[SHUFFLE; 4].join(" "));
    assert_eq!(fide.game.status(), Status::Draw(DrawReason::FivefoldRepetition));
}

#[test]
fn mate_on_the_fiftieth_move_is_mate() {
    for (text, status) in [
        ("Ra8", Status::Checkmate { winner: White }),
        ("Ra7", Status::Draw(DrawReason::FiftyMoves)),
    ] {
        let mut players =
            Players::with(Some("7k/8/6K1/8/8/8/8/R7 w - - 99 80"), None, DrawRules::Online);
        players.play(0, text);
        assert_eq!(players.game.status(), status);
    }
}

/// The model is a plain list of each move's side, time and clock.
#[test]
fn random_play_with_undo_and_redo_keeps_every_moves_times() {
    let mut random = fastrand::Rng::with_seed(5);
    for round in 0..30 {
        let black_first = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1";
        let fen = (round % 2 == 0).then_some(black_first);
        let control = ["2000000+7", "9/2000000d3", "2000000b9"][round % 3];
        let mut players = Players::with(fen, Some(control), DrawRules::Fide);
        let mut model = Vec::new();
        for _ in 0..250 {
            let digits = random.u32(0..7);
            players.now_ms += random.i64(0..10_i64.pow(digits));
            let (board, side) = (players.game.game(), Color::ALL[random.usize(..2)]);
            let (turn, ply, legal) = (board.turn(), board.ply(), board.legal_moves());
            let offer = [Offer::Undo, Offer::Redo][random.usize(..2)];
            if random.u8(..3) == 0 {
                let _ = players.act(side, Action::Offer(offer));
                let _ = players.act(!side, Action::Accept(offer));
            } else if let Some(played) = random.choice(legal)
                && players.act(turn, Action::Move(played.to_string())).is_ok()
            {
                let clock_ms =
                    players.game.clock_at(players.now_ms).unwrap().remaining_ms[turn.index()];
                model.truncate(ply);
                model.push((played, turn, players.now_ms, Some(clock_ms)));
            }
            let ply = players.game.game().ply();
            for first in [0, ply.saturating_sub(1), ply] {
                let kept = players.game.moves_from(first).into_iter();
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

#[test]
fn no_event_follows_the_end() {
    let mut players = Players::new("e4");
    let reply = players.game.decide(Black, &Action::Move("e5".into()), 0);
    let Ok(Decision::Record(reply)) = reply else { panic!("e5 is legal") };
    players.act(Black, Action::Resign).unwrap();
    assert!(players.game.apply(&reply).is_err());
    assert_eq!(players.game.status(), Status::Resigned { winner: White });
}

#[test]
fn a_replay_keeps_the_recorded_result_whatever_the_rules_say_now() {
    let replayed = |moves, last: &str, result| {
        let mut game = Players::new(moves).game;
        let side = game.game().turn();
        let last = EventKind::Moved(side, game.game().read_move(last).unwrap());
        game.replay(&Event::new(last, 0, None), result).unwrap();
        game.status()
    };
    let fifth_time = format!("{} Nf3 Nf6 Ng1", [SHUFFLE; 3].join(" "));
    let fivefold = Status::Draw(DrawReason::FivefoldRepetition);
    assert_eq!(replayed(&fifth_time, "Ng8", Some("1/2-1/2")), fivefold);
    assert_eq!(replayed(&fifth_time, "Ng8", None), Status::Active);
    assert_eq!(replayed("e4", "e5", Some("0-1")).winner(), Some(Black));
    assert_eq!(replayed("f3 e5 g4", "Qh4", Some("1/2-1/2")), Status::Draw(DrawReason::Recorded));

    let start = Box::new(<Game>::default());
    assert_eq!(
        HostedGame::recorded(start, Terms::default(), 0, Some("1-0")).status().result(),
        "1-0"
    );
}
