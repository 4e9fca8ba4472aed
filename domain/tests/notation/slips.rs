//! The traces that a slip leaves in a legal game, and the position at the fault of a broken one.

use checkmate_domain::pgn::Reader;
use checkmate_domain::variants::Variants;

fn traces(text: &str) -> Vec<String> {
    let variants = Variants::built_in();
    let record = Reader::new(text.as_bytes(), &variants).next().unwrap().expect(text);
    let warnings = record.warnings(record.game().status()).into_iter().filter(|it| it.is_slip());
    warnings.map(|warning| format!("{}: {warning}", warning.code())).collect()
}

#[test]
fn a_trace_is_a_warning() {
    for (text, start) in [
        ("1. e4 e5 2. Nxf3 *", "false_sign: 2. Nxf3 takes nothing"),
        ("1. e4 e5 2. N:f3 *", "false_sign: 2. N:f3 takes nothing"),
        ("1. e4 e5 2. Ng1xf3 *", "false_sign: 2. Ng1xf3 takes nothing"),
        ("1. e4 ! e5+ 2. Nf3+ *", "false_sign: 1... e5+ gives no check"),
        ("1. e4 e5 2. Qh5+ *", "false_sign: 2. Qh5+ gives no check"),
        ("1 e4 e5 2Qh5+ *", "false_sign: 2. Qh5+ gives no check"),
        ("1. e4 e5 2. Qh5+!? *", "false_sign: 2. Qh5+!? gives no check"),
        ("1. e4 f6 2. Qh5# g6 *", "false_sign: 2. Qh5# does not mate"),
        ("[FEN \"4k3/8/8/8/8/8/8/4K2R w K - 0 30\"] 30. O-O+ *", "false_sign: 30. O-O+ gives no"),
        ("1. e4 e5 3. Nf3 Nc6 4. Bb5 *", "move_number_gap: The move numbers go from 1 to 3"),
        ("1 e4 e5 2 Nf3 Nc6 5 Bb5 *", "move_number_gap: The move numbers go from 2 to 5"),
        (
            "1.e4 e5 (1...c5 2.c3) 3.Nf3 (3.f4) *",
            "move_number_gap: The move numbers go from 1 to 3",
        ),
        ("1. e4 e5 2. ? ? 3. Nf3 *", "move_number_gap: The move numbers go from 1 to 3"),
        ("1. d4 e6 2. a3 Ke7 3. h3 Kd6 4. a4 Kd5 1-0", "kings_to_centre: The last move, 4... Kd5,"),
        ("1. e3 a6 2. Ke2 a5 3. Kd3 a4 4. Kd4 0-1", "kings_to_centre: The last move, 4. Kd4,"),
        ("1. e3 a6 2. Ke2 a5 3. Kd3 a4 4. Ke4 1-0", "kings_to_centre: The last move, 4. Ke4,"),
        ("1. e3 a6 2. Ke2 a5 3. Kd3 a4 4. Ke4 1/2-1/2", "kings_to_centre: The last move, 4. Ke4,"),
    ] {
        let found = traces(text);
        assert!(matches!(&found[..], [only] if only.starts_with(start)), "{text}: {found:?}");
    }
}

#[test]
fn a_way_of_writing_is_no_trace() {
    for text in [
        "1. f3 e5 2. g4 Qh4 0-1",
        "1. f3 e5 2. g4 Qh4+ 0-1",
        "1. f3 e5 2. g4 Qh4++ 0-1",
        "1. f3 e5 2. g4 Qh4#0-1",
        "1. e4 e5 2. Nf3 Nf6 3. Nxe5 Nxe4 4. Qe2 Nf6 5. Nc6+ Be7 *",
        "1. e4 f6 2. Qh5ch g6 3. Q:g6† hg6 4. Nf3+- d5-+ 5. Nc3+= a6=+ 6. a3+/- # *",
        "1. e4 a6 2. e5 d5 3. exd6 e.p. Qd6 *",
        "e4 e5 Nf3 Nc6 *",
        "1. e4 2. e5 3. Nf3 4. Nc6 5. Bb5 *",
        "1. e4 e5 2. Nf3 Nc6 33. Bb5 a6 4. Ba4 Nf6 *",
        "1. e4 e5 2. Nf3 Nc6 2. Bb5 a6 4. Ba4 Nf6 *",
        "1. e4 e5 Nf3 Nc6 Bb5 a6 4. Ba4 1... Nf6 5. *",
        "1. e4 1... e5 {See 40. Kg1.} 2. Nf3 (2. f4+ exf4 9. Nf3) 2... Nc6 (2... d6 3. d4) *",
        "[FEN \"4k3/8/8/8/8/8/8/4K2R b K - 0 30\"] 1... Kd8 2. Rh8+ Kc7 *",
        "[FEN \"4k3/8/8/8/8/8/8/4K2R b K - 0 1\"] 57... Kd8 58. Rh8+ Kc7 *",
        "[Variant \"Chess960\"] [FEN \"4k3/8/8/8/8/8/8/RK6 w A\"] 1. Kb1xa1 *",
        "[Variant \"Atomic\"] 1. Nf3 a6 2. Ne5 a5 3. Nxf7# 1-0",
        "[Variant \"King of the Hill\"] 1. e3 a6 2. Ke2 a5 3. Kd3 a4 4. Ke4# 1-0",
        "[Variant \"Antichess\"] 1. e3 f6 2. Qh5+ *",
        "1. e3 a6 2. Ke2 a5 3. Kd3 a4 4. Ke4 *",
        "1. e3 a6 2. Ke2 a5 3. Kd3 a4 4. Ke4 0-1",
        "[FEN \"8/8/4k3/8/8/4K3/4P3/8 w\"] 1. Ke4 1-0",
    ] {
        assert_eq!(traces(text), [""; 0], "{text}");
    }
}

#[test]
fn a_fault_has_its_position() {
    let after_e4 = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1";
    let after_c5 = "rnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2";
    for (text, place) in [
        ("1. e4 Ke7 *", Some((after_e4, 2))),
        ("1. e4 } e5 *", Some((after_e4, 2))),
        ("1. e4 e5 (1... e6 (1... c5 2. Ke3)) *", Some((after_c5, 3))),
        ("1. e4 e5 (1... c5 *", Some((after_c5, 3))),
        ("[FEN \"8/8\"] 1. e4 *", None),
    ] {
        let variants = Variants::built_in();
        let error = Reader::new(text.as_bytes(), &variants).next().unwrap().unwrap_err();
        assert_eq!(error.fen().zip(error.ply()), place, "{text}");
    }
}
