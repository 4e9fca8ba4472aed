//! `checkmate crosstable`.

use serde_json::{Value, json};

use crate::common::{Finished, assert_holds, run_with_input};
use crate::{column, game};

/// Games written as `Ada Ben 1-0`, each in a round of its own.
fn event(games: &[&str]) -> String {
    let one = |(line, round): (&&str, u32)| {
        let [white, black, result] = Vec::from_iter(line.split(' '))[..] else { panic!("{line}") };
        game(&format!("Event=Club|Round={round}|White={white}|Black={black}|Result={result}"), "")
    };
    games.iter().zip(1..).map(one).collect()
}

fn crosstable(flags: &[&str], pgn: &str) -> Finished {
    run_with_input(&[&["crosstable"], flags].concat(), pgn)
}

fn tables(flags: &[&str], pgn: &str) -> Vec<Value> {
    let finished = crosstable(&[&["--json"], flags].concat(), pgn);
    assert_eq!(finished.code, 0, "{finished:?}");
    finished.json_lines()
}

fn table(flags: &[&str], pgn: &str) -> Value {
    let [table] = <[Value; 1]>::try_from(tables(flags, pgn)).unwrap();
    table
}

fn lines(table: &Value, field: &str) -> Value {
    column(table["standings"].as_array().unwrap(), field)
}

fn warnings(table: &Value) -> Value {
    column(table["warnings"].as_array().unwrap(), "/code")
}

/// Ada, Ben and Cem have two points each. Ben beat Ada, who beat Cem, and Cem drew with Ben.
fn three_level() -> String {
    event(&[
        "Ben Ada 1-0",
        "Ada Cem 1-0",
        "Cem Ben 1/2-1/2",
        "Ada Dan +/-",
        "Dan Ben 1/2-1/2",
        "Cem Dan 1-0",
        "Eva Ada 1-0",
        "Ben Eva 0-1",
        "Eva Cem 1/2-1/2",
        "Dan Eva 0-1",
    ])
}

#[test]
fn each_tiebreak_splits_only_those_who_are_still_level() {
    let usual = table(&[], &three_level());
    assert_eq!(lines(&usual, "/name"), json!(["Eva", "Ben", "Ada", "Cem", "Dan"]));
    assert_eq!(lines(&usual, "/points"), json!([3.5, 2.0, 2.0, 2.0, 0.5]));
    assert_eq!(lines(&usual, "/direct_encounter"), json!([null, 1, 2, 3, null]));
    assert_eq!(lines(&usual, "/sonneborn_berger"), json!([5.5, 3.25, 2.5, 3.25, 1.0]));
    assert_eq!(lines(&usual, "/koya"), json!([2.5, 1.5, 1.0, 1.0, 0.5]));
    for (order, names, ranks) in [
        ("wins", ["Ada", "Ben", "Cem"], [2, 3, 3]),
        ("WON", ["Ada", "Ben", "Cem"], [2, 2, 2]),
        ("Sonneborn-Berger, direct_encounter", ["Ben", "Cem", "Ada"], [2, 2, 4]),
        ("sb,koya", ["Ben", "Cem", "Ada"], [2, 3, 4]),
        ("none", ["Ada", "Ben", "Cem"], [2, 2, 2]),
    ] {
        let found = table(&["--tiebreaks", order], &three_level());
        let middle = |field| json!(lines(&found, field).as_array().unwrap()[1..4]);
        assert_eq!((middle("/name"), middle("/rank")), (json!(names), json!(ranks)), "{order}");
    }
}

#[test]
fn direct_encounter_places_a_player_only_if_no_missing_game_could_change_that() {
    // Ada, Ben and Cem have two points each, and Ben has not met Cem.
    let others = ["Ben X 1-0", "Ben Y 1-0", "Cem Z 1-0", "Cem W 1-0"];
    let ranks = |own: &[&str]| {
        let found = table(&["--tiebreaks", "de"], &event(&[own, &others].concat()));
        json!(lines(&found, "/rank").as_array().unwrap()[..3])
    };
    assert_eq!(ranks(&["Ada Ben 1-0", "Ada Cem 1-0"]), json!([1, 2, 2]));
    assert_eq!(ranks(&["Ada Ben 1-0", "Ada V 1-0"]), json!([1, 1, 1]));
}

#[test]
fn every_result_gives_its_points_and_a_forfeit_is_marked() {
    for (tags, moves, points, is_forfeit) in [
        ("Result=1/2-0", "1. e4 e5", [0.5, 0.0], false),
        ("Result=0-1/2", "1. e4 e5", [0.0, 0.5], false),
        ("Result=0-0", "1. e4 e5", [0.0, 0.0], false),
        ("Result=0-0", "", [0.0, 0.0], true),
        ("Result=-/-", "", [0.0, 0.0], true),
        ("Result=-/+", "", [0.0, 1.0], true),
        ("Result=1F-0F", "", [1.0, 0.0], true),
        ("Result=1-0", "", [1.0, 0.0], false),
        ("Result=1-0|Termination=No show", "1. e4", [1.0, 0.0], true),
        ("Result=1-0|Termination=abandoned", "1. e4 e5", [1.0, 0.0], false),
        ("Result=1-0|Termination=time forfeit", "1. e4", [1.0, 0.0], false),
        // A slip on the scoresheet, or a start that cannot be read, costs nobody a point.
        ("Result=0-1", "1. e4 e5 2. Ke3", [0.0, 1.0], false),
        ("Result=0-1|FEN=nonsense", "1. e4", [0.0, 1.0], false),
    ] {
        let found = table(&[], &game(&format!("White=Ada|Black=Ben|{tags}"), moves));
        for line in found["standings"].as_array().unwrap() {
            let own = points[usize::from(line["name"] == "Ben")];
            assert_holds(line, &json!({"points": own, "games": 1}));
            assert_holds(&line["results"][0], &json!({"points": own, "forfeit": is_forfeit}));
        }
    }
}

#[test]
fn a_game_that_is_there_again_counts_once() {
    let round =
        |result: &str, moves| game(&format!("Round=1|White=Ada|Black=Ben|Result={result}"), moves);
    let (live, won) = (round("*", "1. e4"), round("1-0", "1. e4 e5"));
    let unnumbered = game("White=Ada|Black=Ben|Result=1-0", "");
    for (games, points, codes) in [
        ([&won, &round("1-0", "1. e4! {Best.} e5")], 1.0, json!(["duplicate"])),
        ([&live, &won], 1.0, json!(["duplicate"])),
        ([&won, &live], 1.0, json!(["duplicate"])),
        ([&won, &round("1/2-1/2", "1. e4 e5")], 0.5, json!(["duplicate_disagrees"])),
        ([&live, &round("*", "1. e4 e5")], 0.0, json!(["duplicate", "unfinished"])),
        ([&won, &round("1-0", "1. d4 d5")], 2.0, json!(["second_game_in_round"])),
        ([&unnumbered, &unnumbered], 2.0, json!([])),
    ] {
        let found = table(&[], &games.map(String::as_str).concat());
        assert_eq!((&found["standings"][0]["points"], warnings(&found)), (&json!(points), codes));
    }
}

#[test]
fn copies_from_different_programs_are_one_game_and_games_that_tags_tell_apart_are_two() {
    const CASTLES: &str = "1. e4 e5 2. Nf3 Nf6 3. Bc4 Nxe4 4. O-O";
    for (first, second, games) in [
        (("Round=1", CASTLES), ("Round=1.3", "1. e4 e5 2. Nf3 Nf6 3. Bc4 Ne4 4. 0-0"), 1),
        (("Round=1", ""), ("Round=1", CASTLES), 1),
        (("Round=1", CASTLES), ("Round=1", "1. e4 e5"), 1),
        (("GameId=a", ""), ("GameId=a", "1. e4"), 1),
        (("GameId=a", "1. e4"), ("UTCTime=10:00:00|Round=2", "1. e4"), 1),
        (("Round=1.1.1", ""), ("Round=1.1.3", ""), 2),
        (("Round=1|Event=Spring", ""), ("Round=1|Event=Autumn", ""), 2),
        (("Round=1|Date=2026.01.05", ""), ("Round=1|Date=2026.03.05", ""), 2),
        (("Round=1|GameStartTime=1", "1. e4"), ("Round=1|GameStartTime=2", "1. e4"), 2),
        (("Site=example.org/a", "1. e4"), ("Site=example.org/b", "1. e4"), 2),
    ] {
        let both = [first, second]
            .map(|(tags, moves)| game(&format!("{tags}|White=A|Black=B|Result=1-0"), moves));
        assert_eq!(
            table(&["--one-event"], &both.concat())["standings"][0]["games"],
            games,
            "{both:?}"
        );
    }
}

#[test]
fn a_list_of_results_needs_no_blank_lines() {
    let line = |white| format!("[White \"{white}\"] [Black \"Ben\"] [Result \"1-0\"]\n");
    let found = table(&[], &["Ada", "Cem", "Dan"].map(line).concat());
    assert_eq!(lines(&found, "/points"), json!([1.0, 1.0, 1.0, 0.0]));
    // The same tags pasted twice are still one game's.
    assert_eq!(
        run_with_input(&["pgn", "--json"], line("Ada").repeat(2) + "1. e4 1-0").json_lines().len(),
        1
    );
}

#[test]
fn a_result_that_is_in_doubt_is_named() {
    for (tag, ending, points, codes) in [
        ("*", "1-0", 1.0, json!([])),
        ("1/2-1/2", "1-0", 0.5, json!(["results_disagree"])),
        ("1-O", "*", 0.0, json!(["unread_result"])),
    ] {
        let found =
            table(&[], &format!("[White \"A\"] [Black \"B\"] [Result \"{tag}\"] 1. e4 {ending}"));
        assert_eq!((&found["standings"][0]["points"], warnings(&found)), (&json!(points), codes));
    }
}

#[test]
fn a_game_with_no_id_goes_to_the_namesake_who_has_its_rating() {
    let games = |last: &str| {
        let kims = ["WhiteFideId=1|WhiteElo=2100", "WhiteFideId=2|WhiteElo=1300", last];
        table(
            &[],
            &kims.map(|it| game(&format!("White=Kim|Black=Ben|Result=1-0|{it}"), "")).concat(),
        )
    };
    assert_eq!(lines(&games("WhiteElo=1300"), "/fide_id"), json!([2, 1, null]));
    assert_eq!(lines(&games(""), "/points"), json!([1.0, 1.0, 1.0, 0.0]));
    assert_eq!(warnings(&games(""))[0], "namesakes");
}

#[test]
fn a_player_is_known_by_a_fide_id_or_else_by_the_words_of_a_name() {
    for (games, players, codes) in [
        (["White=Réti, Richard|Black=Ben", "White=Ben|Black=richard reti"], 2, json!([])),
        (
            ["White=Ada|WhiteFideId=7|Black=Ben", "White=Ben|Black=Lovelace|BlackFideId=7"],
            2,
            json!([]),
        ),
        (["White=Ada|Black=Ben", "White=Ben|Black=Ada|BlackFideId=7"], 2, json!([])),
        (["White=Ada|WhiteFideId=7|Black=Ben", "White=Ben|Black=Ada|BlackFideId=8"], 3, json!([])),
        (["White=Li Wei|Black=Wei Li", "White=Wei Li|Black=Li Wei"], 2, json!([])),
        (
            ["White=Anand, V|Black=Ben", "White=Ben|Black=Anand, Viswanathan"],
            3,
            json!(["similar_names"]),
        ),
        (["White=Ivanchuk|Black=Ben", "White=Ben|Black=Ivanchuck"], 3, json!(["similar_names"])),
        (["White=Eng 1.2|Black=Ben", "White=Eng 2.1|Black=Ben"], 3, json!([])),
        (["White=c=-10|Black=Ben", "White=c=+10|Black=Ben"], 3, json!([])),
        (["Round=1|White=Li, Wei|Black=Ben", "Round=1|White=Wei, Li|Black=Cem"], 4, json!([])),
        (
            [
                "Round=1|White=Ada|WhiteFideId=9|Black=Ben",
                "Round=1|White=Dan|WhiteFideId=9|Black=Cem",
            ],
            4,
            json!([]),
        ),
        (
            ["Round=1|White=Ada|Black=Ben", "Round=1|White=Ada|Black=Cem"],
            3,
            json!(["two_opponents"]),
        ),
        (["White=Ada|Black=Ben", "White=Cem|Black=-bye-"], 2, json!(["no_opponent"])),
        (["White=NN|Black=Ben", "White=Ben|Black=Johann"], 3, json!([])),
        (["White=Ada|Black=Ben", "White=Ben|Black=?"], 2, json!(["no_opponent"])),
        (["White=Ada|Black=Ben", "White=Cem|Black=BYE"], 2, json!(["no_opponent"])),
        (["White=Ada|Black=Ben", "White=Cem|Black=Cem"], 2, json!(["no_opponent"])),
    ] {
        let found = table(&[], &games.map(|tags| game(&format!("{tags}|Result=1-0"), "")).concat());
        let count = found["standings"].as_array().unwrap().len();
        assert_eq!((count, warnings(&found)), (players, codes), "{games:?}");
    }
}

#[test]
fn games_share_a_table_if_they_have_one_name_site_and_season() {
    for (first, second, events) in [
        ("Event=Club|Site=Oslo", "Event=CLUB|Site=?", 1),
        ("Site=https://example.org/1", "Site=https://example.org/2", 1),
        ("Event=Club|Date=2025.09.30", "Event=Club|Date=2026.03.01", 1),
        ("Event=Club|Date=2025.09.30", "Event=Club|Date=2026.??.??", 1),
        ("Event=Club|Date=2025.09.30", "Event=Club|Date=2026.09.29", 2),
        ("Event=Club|Site=Oslo", "Event=Club|Site=Bergen", 2),
        ("Event=Club|Section=A", "Event=Club|Section=B", 2),
        ("Event=Round 1: A - B|BroadcastName=Cup", "Event=Round 2: A - B|BroadcastName=Cup", 1),
        ("Date=2025.??.??", "Date=2026.??.??", 2),
        ("Date=2026.01.01", "Date=2026.07.31", 2),
        ("EventDate=2025.10.01|Date=2026.04.30", "EventDate=2026.10.01|Date=2026.10.01", 2),
        ("Event=Club", "Event=Cup", 2),
    ] {
        let games =
            [first, second].map(|tags| game(&format!("{tags}|White=A|Black=B|Result=1-0"), ""));
        assert_eq!(tables(&[], &games.concat()).len(), events, "{first} and {second}");
        assert_eq!(lines(&table(&["--one-event"], &games.concat()), "/points"), json!([2.0, 0.0]));
    }
}

#[test]
fn a_large_field_in_which_few_have_met_is_shown_by_rounds() {
    let pair = |n| game(&format!("Round=1|White=W {n:02}|Black=B {n:02}|Result=1-0"), "");
    let printed =
        crosstable(&["--tiebreaks", "none"], &String::from_iter((1..=11).map(pair))).stdout;
    assert!(
        printed.contains("No  Name    R1  Points  Place\n 1  W 01  12w1     1.0   1-11\n"),
        "{printed}"
    );
}

#[test]
fn the_report_has_fides_columns() {
    let long = "Ångström-Llanfairpwllgwyngyllgogery, Åsa";
    let first = format!("Event=Club|Date=2026.01.05|Round=1|White={long}|Black=Ben|Result=1/2-0");
    let games =
        game(&format!("{first}|WhiteElo=1850|WhiteFed=swe|WhiteFideId=1700001"), "1. e4 e5")
            + &game("Event=Club|Round=2|White=Cem|Black=Ben|Result=-/+", "");
    assert_eq!(
        crosstable(&["--trf"], &games).stdout,
        "012 Club\n042 2026/01/05\n052 2026/01/05\n062 3\n072 1\n\
         001    1      Ångström-Llanfairpwllgwyngyllgoge 1850 SWE     1700001             0.5    2     2 w =  0000 - Z\n\
         001    2      Ben                                                                1.0    1     1 b 0     3 b +\n\
         001    3      Cem                                                                0.0    3  0000 - Z     2 w -\n"
    );
}

#[test]
fn a_name_stays_text_in_every_form() {
    let games = game("Event=<b>\u{1b}[2J|White==1+1, <i>x\u{1b}[2J|Black=Ben|Result=+/-", "");
    let printed = |flags| crosstable(flags, &games).stdout;
    assert!(
        printed(&["--csv"]).contains(",\"'=1+1, <i>x") && printed(&["--csv"]).contains(",x,1F\n")
    );
    assert!(printed(&["--html"]).contains("&lt;i&gt;x"));
    assert!(!printed(&["--html"]).contains("<i>") && !printed(&["--html"]).contains("<b>"));
    assert!(printed(&[]).contains("<i>x\\u{1b}[2J") && !printed(&[]).contains('\u{1b}'));
    assert!(printed(&["--trf"]).contains("<i>x [2J"));
}

#[test]
fn what_cannot_be_tabulated_is_refused_with_its_cause() {
    let two = event(&["Ada Ben 1-0"]) + &game("Event=Cup|White=Ada|Black=Ben|Result=1-0", "");
    let (long, many) = (event(&["Ada Ben 1-0"; 100]), "[White \"A\"]\n\n*\n\n".repeat(200_001));
    for (flags, input, code, cause) in [
        (&["--trf"][..], &*two, 1, "Choose one with --event"),
        (&["--event", "open"], &two, 1, "Of 2 games, none has an event"),
        (&["--trf"], &long, 1, "at most 99.5 points"),
        (&[], &many, 1, "over 200000 games"),
        (&[], "1. e4 e5 1-0", 1, "No game names two different players"),
        (&[], "", 1, "It holds no game."),
        (&["--tiebreaks", "buchholz"], "", 2, "FIDE forbids Buchholz"),
        (&["--tiebreaks", "sb,SB"], "", 2, "listed twice"),
        (&["--json", "--csv"], "", 2, "cannot be used with"),
    ] {
        let found = crosstable(flags, input);
        assert!(
            found.code == code && found.stderr.contains(cause) && found.stdout.is_empty(),
            "{found:?}"
        );
    }
}

#[test]
fn an_event_s_whole_name_wins_over_a_part_of_another() {
    let games = ["I", "II"]
        .map(|it| game(&format!("Event=Open|Section={it}|White=A|Black=B|Result=1-0"), ""));
    assert_eq!(table(&["--event", "open, i"], &games.concat())["event"], "Open, I");
    assert_eq!(tables(&["--event", "open"], &games.concat()).len(), 2);
}
