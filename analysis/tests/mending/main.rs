//! Wrong scoresheets, and what is made of them.

mod slips;

use checkmate_analysis::mending::{self, Evidence, MOST_WORK, Repairs, Witness};
use checkmate_domain::pgn::Reader;
use checkmate_domain::variants::Variants;
use checkmate_domain::{Bitboard, Position};
use fastrand::Rng;

use self::slips::{SLIPS, Score};

const LEGAL: &str = "1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 6. Bxf7+ Ke7 7. Nd5# 1-0";

fn mend_with(text: &str, evidence: &Evidence) -> Repairs {
    let variants = Variants::built_in();
    let sheet = Reader::new(text.as_bytes(), &variants).next_scoresheet().unwrap();
    mending::mend(&sheet, evidence, MOST_WORK)
}

fn mend(text: &str) -> Repairs {
    mend_with(text, &Evidence::default())
}

fn against(texts: &[&str]) -> Evidence {
    let variants = Variants::built_in();
    let witness =
        |text: &&str| Witness::new(&Reader::new(text.as_bytes(), &variants).next_scoresheet()?);
    Evidence { against: texts.iter().filter_map(witness).collect(), ends_in: None }
}

/// The edits of the first repair, as in `3 Nh3>Nf3 wrong_square`.
fn first_edits(found: &Repairs) -> String {
    let edits = found.repairs[0].edits.iter().map(|edit| {
        let [written, meant] = [&edit.written, &edit.meant].map(|it| it.as_deref().unwrap_or(""));
        format!("{} {written}>{meant} {}", edit.ply, edit.slip.code())
    });
    Vec::from_iter(edits).join(", ")
}

#[test]
fn a_seeded_slip_of_each_kind_is_found() {
    let games = slips::games(include_bytes!("games.pgn"));
    assert_eq!(games.len(), 5);
    let (mut all, mut rng) = (Score::default(), Rng::with_seed(1));
    for (name, slip) in SLIPS {
        let before = all.sheets;
        for (game, has_checks) in games.iter().flat_map(|game| [(game, true), (game, false)]) {
            if let Some(text) = slips::miswritten(game, &[slip], has_checks, &mut rng) {
                assert!(all.add(game, &text).0.is_some(), "{name}: {text}");
            }
        }
        assert!(all.sheets > before, "{name}");
    }
    assert!(100 * all.first >= 90 * all.sheets && 100 * all.clear >= 70 * all.sheets, "{all:?}");
    assert!(100 * all.clear_but_wrong <= all.sheets, "{all:?}");
}

#[test]
fn three_slips_in_a_game_are_found_together() {
    let (mut all, mut rng) = (Score::default(), Rng::with_seed(2));
    for game in &slips::games(include_bytes!("games.pgn"))[..4] {
        let three = [SLIPS[0].1, SLIPS[1].1, SLIPS[5].1];
        all.add(game, &slips::miswritten(game, &three, true, &mut rng).unwrap());
    }
    assert_eq!((all.among, all.clear_but_wrong), (4, 0));
}

#[test]
fn each_slip_is_named_and_mended() {
    for (right, wrong, edits) in [
        ("Nf3", "Nh3", "3 Nh3>Nf3 wrong_square"),
        ("Bc4", "Bf5", "5 Bf5>Bc4 wrong_square"),
        ("Bc4", "Nc4", "5 Nc4>Bc4 wrong_piece"),
        ("Bc4", "Bxc4", "5 Bxc4>Bc4 false_sign"),
        ("Bc4", "?", "5 ?>Bc4 unreadable"),
        ("Bc4", "--", "5 -->Bc4 unreadable"),
        ("Bc4", "B?4", "5 B?4>Bc4 unreadable"),
        ("Bc4", "Bc9", "5 Bc9>Bc4 unreadable"),
        ("Bc4", "Lc4", "5 Lc4>Bc4 other_language"),
        ("Bc4", "", "5 >Bc4 left_out"),
        ("Bg4", "___", "6 ___>Bg4 unreadable"),
        ("Bg4", "Bg4 Bg4", "7 Bg4> written_twice"),
        ("Bg4", "Bg4 3. Bc4 Bg4", "7 Bc4> written_twice, 7 Bg4> written_twice"),
        ("Nd5#", "Nd5# resigns", "14 resigns> stray"),
        ("6. Bxf7+ Ke7 7. Nd5#", "6. Bxf7+ Draw", "12 Draw> stray"),
        ("Bxd1", "BxQ", "10 BxQ>Bxd1 unreadable"),
        ("Nc3 g6", "g6 Nc3", "7 g6>Nc3 swapped, 8 Nc3>g6 swapped"),
        ("3. Bc4 Bg4", "", "5 >Bc4 left_out, 6 >Bg4 left_out"),
    ] {
        let found = mend(&LEGAL.replace(right, wrong));
        assert_eq!((&*first_edits(&found), found.is_clear), (edits, true), "{wrong}");
    }
    for (text, edits) in [
        ("1. e4 d5 2. ed Qxd5 *", "3 ed>exd5 short_capture"),
        ("1. d4 d5 2. Nf3 Nf6 3. Nd2 e6 4. Ne5 *", "5 Nd2>Nbd2 wrong_origin"),
        ("1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 4. O-O-O O-O 5. Kh1 *", "7 O-O-O>O-O wrong_castling"),
        (
            "[FEN \"8/4P3/8/k7/8/8/8/7K w - - 0 60\"] 60. e8 Kb4 61. Nf6 Kc4 62. Ng4 *",
            "1 e8>e8=N wrong_promotion",
        ),
        ("1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Bxc6 Kd5 1-0", "8 Kd5> kings_to_centre"),
        (
            "1. e4 e5 2. Nf3 Nc6 3. Ke4 Ke5 1/2-1/2",
            "5 Ke4> kings_to_centre, 5 Ke5> kings_to_centre",
        ),
        ("1. d4 e6 2. a3 Ke7 3. h3 Kd6 4. Bf4+ Kd5 1-0", "8 Kd5> kings_to_centre"),
        ("[Variant \"Crazyhouse\"] 1. e4 d5 2. exd5 Qxd5 3. N@e4 Qd8 *", "5 N@e4>@e4 wrong_piece"),
        ("[Variant \"Atomic\"] 1. Nf3 a6 2. Ne6 a5 3. Nxf7# 1-0", "3 Ne6>Ne5 wrong_square"),
        (
            "1. e2e4 e7e5 2. g1f3 g8f6 3. f1c4 f8c5 4. e1g1 e8g8 5. c4f6 f8f7 *",
            "9 c4f6>Bxf7+ wrong_square",
        ),
    ] {
        assert_eq!(first_edits(&mend(text)), edits, "{text}");
    }
}

#[test]
fn a_column_that_has_slid_and_another_language_are_told_in_one_sentence() {
    let slid =
        mend("1. e4 e5 2. Nf3 3. Bc4 d6 4. Nc3 Bg4 5. Nxe5 g6 6. Bxf7+ Bxd1 7. Nd5# Ke7 1-0");
    assert_eq!(slid.repairs[0].message, "From 2... d6 on, a column has slid by one.");
    let french = mend(&LEGAL.replace('N', "C").replace('B', "F").replace('K', "R"));
    assert_eq!(
        french.repairs[0].message,
        "The piece letters are those of the language fr, as in Cf3."
    );
    let kings = mend("1. e4 e5 2. Nf3 Nc6 3. Ke4 Kd5 1-0");
    assert!(kings.repairs[0].message.contains(" 3... Kd5 is taken for no move"));
    assert_eq!((slid.is_clear, french.is_clear), (true, true));
    assert_eq!(slid.repairs[0].fen, french.repairs[0].fen);
}

#[test]
fn a_move_that_nothing_tells_is_left_to_a_person_until_there_is_evidence() {
    let open = "[White \"Ada Lovelace\"] 1. e4 e5 2. Nf3 ? 3. Bc4 Bc5 4. c3 *";
    let found = mend(open);
    assert!(!found.is_clear && found.repairs.len() > 15);

    let theirs = "[White \"Lovelace, A.\"] 1. e4 e5 2. Nf3 h6 3. Bc4 ? 4. c3 *";
    let strangers = "[White \"Cem\"] 1. e4 e5 2. Nf3 a6 3. Bc4 Bc5 4. c3 *";
    let found = mend_with(open, &against(&[strangers, LEGAL, theirs]));
    assert_eq!(
        (&*first_edits(&found), found.is_clear, found.repairs.len()),
        ("4 ?>h6 unreadable", true, 1)
    );
    assert!(!mend_with(open, &against(&[strangers])).has_witness);

    let last = <Position>::from_fen(&found.repairs[0].fen);
    let pieces = last.unwrap().0.placement().pieces_on(Bitboard::ALL).collect();
    let evidence = Evidence { against: Vec::new(), ends_in: Some(pieces) };
    assert_eq!(mend_with(open, &evidence).repairs, found.repairs);
    // Two slips that never show, and a last move that was not written.
    let silent = mend_with("1. e4 e5 2. Nh3 h5 3. Bc4 Bc5 *", &evidence);
    assert_eq!(
        first_edits(&silent),
        "3 Nh3>Nf3 wrong_square, 4 h5>h6 wrong_square, 7 >c3 left_out"
    );
}

#[test]
fn another_game_with_the_same_opening_is_no_witness() {
    let opening = "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7";
    let (ours, other) = ("6. ? b5 7. Bb3 d6 *", "6. d3 O-O 7. c3 h6 *");
    let tags = "[White \"Paul Jones\"] [Black \"Dúke\"] [Round \"1.4\"]";
    for (their_tags, ending, is_same) in [
        ("[White \"JONES, P.\"] [Black \"Duke\"] [Round \"1\"]", other, true),
        ("[Black \"Du\u{301}ke\"]", ours, true),
        ("[White \"Paul Smith\"]", ours, false),
        ("[Round \"2.4\"]", ours, false),
        ("", ours, true),
        ("", other, false),
    ] {
        let theirs = against(&[&format!("{their_tags} {opening} {ending}")]);
        let found = mend_with(&format!("{tags} {opening} {ours}"), &theirs);
        assert_eq!(found.has_witness, is_same, "{their_tags} {ending}");
    }
}

#[test]
fn two_faulty_sheets_mend_each_other() {
    let ours = LEGAL.replace("d6", "?").replace("g6", "").replace("Nf3", "Nh3");
    let theirs = LEGAL.replace("Bc4", "Bc5").replace("Nxe5", "Nxe5 Nxe5");
    let found = mend_with(&ours, &against(&[&theirs]));
    let edits = "3 Nh3>Nf3 wrong_square, 4 ?>d6 unreadable, 8 >g6 left_out";
    assert_eq!((&*first_edits(&found), found.is_clear), (edits, true));
}

#[test]
fn two_legal_sheets_that_differ_are_not_settled() {
    let found = mend_with(&LEGAL.replace("g6", "h6"), &against(&[LEGAL]));
    let edits = Vec::from_iter(found.repairs.iter().map(|repair| repair.edits.len()));
    assert!(!found.is_clear && edits.contains(&0) && edits.contains(&1), "{found:?}");
}

#[test]
fn nonsense_takes_bounded_work_and_is_never_clear() {
    let mut rng = Rng::with_seed(3);
    let mut word = || {
        format!(
            "{}{}{} ",
            ["", "N", "B", "R", "Q"][rng.usize(..5)],
            rng.char('a'..='h'),
            rng.u8(1..=8)
        )
    };
    let random = String::from_iter((0..120).map(|_| word()));
    let shuffles = format!("{} Ke2 *", "Nf3 Nf6 Ng1 Ng8 ".repeat(4_000));
    let variants = Variants::built_in();
    for text in
        [format!("e4 {random} *"), "e4 ? ".repeat(60), "1. ? ? ".repeat(99) + "e4 *", shuffles]
    {
        let sheet = Reader::new(text.as_bytes(), &variants).next_scoresheet().unwrap();
        let found = mending::mend(&sheet, &Evidence::default(), 200_000);
        assert!(!found.is_clear && found.work < 600_000, "{} {}", found.work, &text[..40]);
        assert_eq!(found, mending::mend(&sheet, &Evidence::default(), 200_000));
    }
}
