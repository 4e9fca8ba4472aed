//! PGN as it is really exported, and the faults that it really has.

use checkmate_domain::pgn::{
    Cause, MAX_COMMENT_BYTES, MAX_TAG_BYTES, MAX_TAGS, MAX_VARIATION_DEPTH, Reader, RecordedGame,
    Token,
};

use crate::variants;

const NEXT: &str = "\n\n[Event \"next\"]\n\n1. d4 {fine} d5 *\n";

fn only<T>(text: impl AsRef<[u8]>, view: impl Fn(&RecordedGame) -> T) -> T {
    let variants = variants();
    match &Reader::new(text.as_ref(), &variants).collect::<Vec<_>>()[..] {
        [Ok(record)] => view(record),
        other => panic!("{:?} gives {other:?}", String::from_utf8_lossy(text.as_ref())),
    }
}

fn sans(record: &RecordedGame) -> String {
    record.game().moves_from(0).into_iter().map(|(_, san)| san).collect::<Vec<_>>().join(" ")
}

fn codes(record: &RecordedGame) -> Vec<&'static str> {
    record.warnings(record.game().status()).iter().map(|warning| warning.code()).collect()
}

#[test]
fn movetext_reads_the_same_however_it_is_set() {
    let texts: [&[u8]; 14] = [
        b"e4 e5 Nf3",
        b"1.e4 1...e5 2.Nf3*",
        b"1 e4 e5 2 Nf3 1/2",
        b"1e4 e5 2Nf3 1 - 0",
        b"01. e2-e4, e7e5, 02. Ng1f3 1:0\x1a",
        b"1. e4 ... e5 2 . Nf3 N +/- (=) 1/2 - 1/2",
        b"1.\xa0e4\xa0e5 2. Nf3 \xb1 \xbd-\xbd",
        "1.\u{a0}e4\u{a0}1…e5 2.♘f3⩲ 1–0".as_bytes(),
        b"1. e4!!$1$14{a}{b ; ( }e5?!(1...c5 1-0)()2.Nf3 *",
        b"1. e4 [%clk 0:01:00] e5 [#]\n% 2. d4\n2. Nf3 * {afterword} *",
        b"1. e4 {see\n[Event \"quoted\"]\n} e5 {a {b} 2. Nf3 *",
        b"1. e4 e5 (1... -- 2. d4 Z0 3. d5) 2. Nf3 *",
        b"[Event \"x\"] [Site \"y\"] 1. e4 e5 2. Nf3 *",
        b"[Event \"x\"]\r; note\r[Site \"y\"]\r\r1. e4 ; 2. d4\re5 2. Nf3 *\r",
    ];
    for text in texts {
        assert_eq!(only(text, sans), "e4 e5 Nf3");
    }
    assert_eq!(only("[FEN \"8/P7/8/8/8/7k/8/K7 w\"] 1. a8(R) Kg4 *", sans), "a8=R Kg4");
}

#[test]
fn tag_values_survive_their_spelling() {
    let cases: [(&[u8], &str); 9] = [
        (b"[White \"R\xe9ti \x8aahovi\x9e\"]", "Réti Šahoviž"),
        ("[White \"Réti\"]".as_bytes(), "Réti"),
        (br#"[White "a \"b\" \\ c]"]"#, r#"a "b" \ c]"#),
        (br#"[White "Mikhail "Misha" Tal"]"#, r#"Mikhail "Misha" Tal"#),
        (br#"[White "C:\games\"]"#, r"C:\games\"),
        (b"  [ white\t\"x\" ]  ", "x"),
        (b"[White Tal]", "Tal"),
        ("[White “Tal”]".as_bytes(), "Tal"),
        (b"[White \"first\"]\n[White \"second\"]", "second"),
    ];
    for (text, name) in cases {
        assert_eq!(only(text, |record| record.tag("White").map(String::from)), Some(name.into()));
    }
}

#[test]
fn games_are_told_apart_without_blank_lines_results_or_moves() {
    let text = "[Event \"a\"]\n1. e4\n[Event \"b\"]\n\n[Event \"c\"]\n1. d4 d5 *\u{feff}[Event \"d\"] * 1. c4 *";
    let variants = variants();
    let games = Reader::new(text.as_bytes(), &variants).map(Result::unwrap);
    let found: Vec<_> = games.map(|record| (record.line(), record.game().ply())).collect();
    assert_eq!(found, [(1, 1), (3, 0), (5, 2), (6, 0), (6, 1)]);
}

#[test]
fn the_variant_comes_from_its_tag_or_from_castling_rights() {
    let variant = |text: &str| only(text, |record| record.game().variant_name());
    assert_eq!(variant("[Variant \"From Position\"] 1. e4 *"), "standard");
    assert_eq!(variant("[Variant \"King of the Hill\"] 1. e4 *"), "king_of_the_hill");
    assert_eq!(variant("[Variant \"fischerandom\"] 1. e4 *"), "chess960");
    assert_eq!(variant("[FEN \"4k3/8/8/8/8/8/8/6KR w H\"] 1. O-O *"), "chess960");
    assert_eq!(variant("[FEN \"4k3/8/8/8/8/8/8/6KR w K\"] *"), "standard");
    let variants = variants();
    for rules in variants.iter().filter(|it| !it.is_shuffled() && it.family_name() != "antichess") {
        let Some(shuffled) = variants.shuffled(rules) else { continue };
        for (number, expected) in [(0, shuffled), (518, rules)] {
            let (title, fen) = (rules.title(), shuffled.numbered_start(number).unwrap());
            assert_eq!(
                variant(&format!("[Variant \"{title}\"] [FEN \"{fen}\"] *")),
                expected.name()
            );
        }
    }
}

#[test]
fn a_bad_game_is_named_and_the_next_is_read() {
    let deep = format!("1. e4 {}", "(1. d4 ".repeat(MAX_VARIATION_DEPTH + 1));
    let long_comment = format!("1. e4 {{{}}} *", "x".repeat(MAX_COMMENT_BYTES + 1));
    let long_tag = format!("[Site \"{}\"]\n*", "x".repeat(MAX_TAG_BYTES));
    let many_tags: String = (0..MAX_TAGS).map(|tag| format!("[T{tag} \"\"]")).collect();
    let long_move = format!("1. {} *", "e".repeat(100_000));
    for (body, line, words) in [
        ("1. e4 e5\n2. Ke3 Nc6 *", 3, "2. Ke3: White's king on e1 does not move that way"),
        ("1. e4 e5 (1... c5 (1... c6\n2. e6)) *", 3, "2. e6, in a variation: "),
        ("1. e4 -- 2. d4 *", 2, "1... --: Black must move"),
        ("1. f3 e5 2. g4 Qh4# 3. a3 0-1", 2, "White is checkmated"),
        ("1. e4 {never closed\ne5 *", 2, "has no closing brace"),
        ("1. e4\n(1. d4 d5 *", 3, "has no )"),
        ("1. e4 ) e5 *", 2, "A ) closes nothing"),
        ("1. e4 } e5 *", 2, "A closing brace closes nothing"),
        ("1. e4 e5 2. ? Nc6 *", 2, "White's move 2 is written only as a mark, so Nc6 cannot"),
        ("1. e4 e5 2. Ke1 *", 2, "White's king stands on e1 already. It can go to e2."),
        ("[Site \"cut\n[Round \"1\"]\n1. e4 *", 2, "A tag is malformed"),
        ("[Variant \"Alice\"]\n1. e4 *", 2, "no variant \"Alice\""),
        ("[FEN \"8/8/8/8/8/8/8/K7 w\"]\n*", 2, "Black has no king"),
        (&deep, 2, "nest at most"),
        (&long_comment, 2, "none within"),
        (&long_tag, 2, "A tag has at most"),
        (&format!("{many_tags} *"), 2, "at most 256 tags"),
        (&long_move, 2, "A move has at most"),
    ] {
        for line_end in ["\n", "\r\n", "\r"] {
            let (text, variants) =
                (format!("[Event \"bad\"]\n{body}{NEXT}").replace('\n', line_end), variants());
            let games: Vec<_> = Reader::new(text.as_bytes(), &variants).collect();
            let [Err(error), Ok(next)] = &games[..] else { panic!("{words}: {games:?}") };
            assert!(error.to_string().contains(words) && error.to_string().len() < 400, "{error}");
            assert_eq!((error.line(), &*sans(next)), (line, "d4 d5"), "{error}");
        }
    }
}

#[test]
fn variations_may_nest_to_the_limit() {
    let depth = MAX_VARIATION_DEPTH;
    assert_eq!(
        only(format!("1. e4 {}{} e5", "(1. d4 ".repeat(depth), ")".repeat(depth)), sans),
        "e4 e5"
    );
}

#[test]
fn a_title_is_no_game_but_a_mistyped_first_move_is_one() {
    let variants = variants();
    let first = |text: &str| {
        Reader::new(format!("{text}{NEXT}").as_bytes(), &variants).next().unwrap().unwrap_err()
    };
    assert_eq!(*first("My games (1999)\n-----").cause(), Cause::StrayText);
    assert!(matches!(first("1. e9 e5").cause(), Cause::Move { .. }));
}

#[test]
fn results_are_held_against_the_board() {
    let fools_mate = "1. f3 e5 2. g4 Qh4#";
    let shuffle = "Nf3 Nf6 Ng1 Ng8 ".repeat(4);
    let cases: [(String, &[&str]); 9] = [
        (format!("[Result \"0-1\"] {fools_mate} 0-1"), &[]),
        (fools_mate.to_owned(), &[]),
        (format!("[Result \"1-0\"] {fools_mate} 1-0"), &["result_contradicts_board"]),
        (format!("[Result \"*\"] {fools_mate} *"), &["result_contradicts_board"]),
        ("[FEN \"k7/2Q5/8/8/8/8/8/7K b\"] 1-0".into(), &["result_contradicts_board"]),
        (
            "[FEN \"k7/8/8/8/8/8/7Q/7K w K\"] 0-1".into(),
            &["castling_right_dropped", "winner_cannot_mate"],
        ),
        ("[Result \"1-0\"] 1. e4 0-1".into(), &["results_disagree"]),
        ("[Result \"1-0\"] 1. e4".into(), &["missing_result"]),
        (format!("{shuffle} e4 1-0"), &["played_past_draw"]),
    ];
    for (text, expected) in cases {
        assert_eq!(only(&text, codes), expected, "{text}");
    }
}

#[test]
fn comments_glyphs_and_variations_can_be_read_back() {
    let tokens = only("1. e4 $1 { best } (1. d4) *", |record| {
        format!("{:?}", record.tokens().collect::<Vec<_>>())
    });
    let [e4, d4] = ["e4", "d4"].map(|text| Token::Move(text.into()));
    let expected = [
        e4,
        Token::Nag(1),
        Token::Comment("best".into()),
        Token::StartVariation,
        d4,
        Token::EndVariation,
    ];
    assert_eq!(tokens, format!("{expected:?}"));
}

#[test]
fn a_double_forfeit_is_not_castling() {
    let opening = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5";
    for (result, moves, plies) in
        [("0-0", "0-0", 6), ("0-0", "4. 0-0 0-0", 7), ("*", "4. 0-0 *", 7)]
    {
        let text = format!("[Result \"{result}\"]\n\n{opening} {moves}\n");
        assert_eq!(only(text, |record| (record.game().ply(), codes(record))), (plies, vec![]));
    }
}

#[test]
fn correspondence_players_number_their_squares() {
    for text in ["1. 5254 5755 2. 7163", "1.5254 5755!? 2.7163 *", "1 52-54 57-55 2 7163 *"] {
        assert_eq!(
            only(text, |record| (sans(record), codes(record))),
            ("e4 e5 Nf3".into(), vec![])
        );
    }
    let set_up = "[FEN \"r3k3/6P1/8/8/8/8/1p6/4K2R w Kq\"] 1. 5171 5838 2. 77784 22212 *";
    assert_eq!(only(set_up, sans), "O-O O-O-O g8=N b1=R");
    let variants = variants();
    let cause = |text: &str| {
        Reader::new(text.as_bytes(), &variants).next().unwrap().unwrap_err().cause().clone()
    };
    for slip in ["5759", "5754", "57551", "575555"] {
        let cause = cause(&format!("1. 5254 {slip} *"));
        assert!(matches!(&cause, Cause::Move { text, .. } if text == slip), "{cause}");
    }
    assert_eq!(cause("New York 1857"), Cause::StrayText);
}

#[test]
fn a_result_may_touch_the_last_move() {
    for (ending, result) in [
        ("Qh4#0-1", "0-1"),
        ("Qh4#0-1\n\n\n\n\n\n", "0-1"),
        ("Qh4#!!0–1", "0-1"),
        ("Qh40:1", "0-1"),
        ("Qh4+1/2-1/2", "1/2-1/2"),
        ("Qh4½-½", "1/2-1/2"),
    ] {
        let read =
            only(format!("1. f3 e5 2. g4 {ending}"), |it| (it.game().ply(), it.result_text()));
        assert_eq!(read, (4, result), "{ending}");
    }
}

#[test]
fn a_forfeit_is_a_result() {
    for (tag, movetext, result) in [
        ("+/-", "+/-", "+/-"),
        ("+/-", "1. e4 +/- {no show}", "+/-"),
        ("+/-", "1-0", "+/-"),
        ("+/-", "*", "+/-"),
        ("+/-", "", "+/-"),
        ("+ - -", "+ - -", "+/-"),
        ("+:-", "+:-", "+/-"),
        ("1F-0F", "1F-0F", "+/-"),
        ("1-0 (forfeit)", "1-0", "+/-"),
        ("1-0", "{late} +/-", "+/-"),
        ("1-0", "1. e4 +:-", "+/-"),
        ("1-0", "1. e4 +/- 1-0", "1-0"),
        ("−/+", "−/+", "-/+"),
        ("--+", "0-1", "-/+"),
        ("*", "-/+", "-/+"),
        ("-/-", "-/-", "-/-"),
        ("0F-0F", "0-0", "-/-"),
        ("?", "1. e4 -:-", "-/-"),
        ("0-0", "*", "0-0"),
        ("?", "0-0", "0-0"),
        ("*", "1. e4 0:0", "0-0"),
    ] {
        let view = |record: &RecordedGame| (record.result_text(), codes(record));
        let text = format!("[Result \"{tag}\"]\n\n{movetext}\n");
        assert_eq!(only(&text, view), (result, vec![]), "{text}");
        let written = only(&text, |record| record.pgn().to_string());
        assert_eq!(only(&written, view), (result, vec![]), "{written}");
    }
    assert_eq!(only("[Result \"+/-\"] 0-1", codes), ["results_disagree"]);
    assert_eq!(only("[Result \"*\"] 1. e4 +/-", codes), ["missing_result"]);
    assert_eq!(only("[FEN \"4k3/8/8/8/8/8/8/4K2R w K\"] 0-0", sans), "O-O");
}

#[test]
fn text_that_means_nothing_is_named_and_kept() {
    for (movetext, text) in [
        ("1. e4 @% e5 *", "@%"),
        ("1. e4 +3 e5 *", "+3"),
        ("1. e4 $300 e5 *", "$300"),
        ("1. e4 $ e5 *", "$"),
        ("1. e4 [1. d4 d5] e5 *", "[1. d4 d5]"),
        ("1. e4 e5 [2. Nf3 Nc6\n*", "[2. Nf3 Nc6"),
        ("1. e4 ] e5 *", "]"),
        ("1. 5254 575 2. 5755 *", "575"),
        ("1. e4 e5 1-0 0-1", "0-1"),
        ("1. e4 e5 1-0 ±", "±"),
        ("[A \"1\"] [A \"2\"] 1. e4 e5 *", "[A \"1\"]"),
    ] {
        only(format!("[Event \"x\"]\n{movetext}"), |record| {
            let warnings = record.warnings(record.game().status());
            assert_eq!((&*sans(record), codes(record)), ("e4 e5", vec!["unread_text"]), "{text}");
            assert!(warnings[0].to_string().starts_with(&format!("{text:?} on line 2")), "{text}");
            assert!(record.pgn().to_string().contains(&format!(" {text}")), "{}", record.pgn());
        });
    }
}
