use std::collections::BTreeSet;

use checkmate_domain::Setup;

use super::*;

const SCHOLARS_MATE: &str = "r1bqkb1r/pppp1Qpp/2n2n2/4p3/2B1P3/8/PPPP1PPP/RNB1K1NR";

fn board(fen: &str) -> Board {
    Board::judge(Setup::from_fen(fen).unwrap()).unwrap()
}

fn attribute<'a>(element: &'a str, name: &str) -> Option<&'a str> {
    element.split_once(&format!(" {name}=\""))?.1.split('"').next()
}

/// Such as "attack f7e8" and "closed e7", in alphabetical order.
fn marks_of(svg: &str) -> Vec<String> {
    let mark = |line| {
        let from = attribute(line, "data-from").unwrap_or_default();
        Some(format!("{} {from}{}", attribute(line, "class")?, attribute(line, "data-to")?))
    };
    let mut marks: Vec<_> = svg.lines().filter_map(mark).collect();
    marks.sort();
    marks
}

#[test]
fn a_mate_shows_its_attacker_its_guard_and_each_closed_square() {
    assert_eq!(
        marks_of(&judged(&board(SCHOLARS_MATE))).join(", "),
        "attack f7e8, blocked d7, blocked d8, blocked f8, closed e7, closed f7, guard c4f7"
    );
}

#[test]
fn a_pin_is_drawn_from_the_pinner_to_the_king() {
    let marks = marks_of(&judged(&board("3R3k/6rp/8/8/8/8/1B6/K7")));
    assert!(marks.contains(&"pin b2h8".to_owned()), "{marks:?}");
}

#[test]
fn four_promotions_out_of_check_share_an_arrow() {
    let marks = marks_of(&judged(&board("r6K/1P4PP/8/8/8/8/8/6k1")));
    let escapes: Vec<_> = marks.iter().filter(|mark| mark.starts_with("escape")).collect();
    assert_eq!(escapes, ["escape b7a8", "escape b7b8", "escape g7g8"]);
}

#[test]
fn a_stalemated_king_is_shut_in_but_does_not_glow() {
    let svg = judged(&board("7k/5Q2/6K1/8/8/8/8/8 b"));
    assert_eq!(marks_of(&svg).iter().filter(|mark| mark.starts_with("closed")).count(), 3);
    assert!(!svg.contains("glow"));
}

#[test]
fn an_unexplained_board_gives_nothing_away() {
    let svg = Diagram::new(&board(SCHOLARS_MATE)).to_string();
    assert!(marks_of(&svg).is_empty() && !svg.contains("glow") && !svg.contains("mate"));
}

#[test]
fn seen_by_black_the_pieces_and_arrows_turn_round() {
    let board = board("R5k1/5ppp/8/8/8/8/8/6K1");
    let [white, black] =
        Color::ALL.map(|side| Diagram::new(&board).explained().seen_by(side).to_string());
    assert!(white.contains(r##""#white-rook" x="0" y="0""##));
    assert!(white.contains("translate(50 50) rotate(0.0)"));
    assert!(black.contains(r##""#white-rook" x="700" y="700""##));
    assert!(black.contains("translate(750 750) rotate(180.0)"));
}

#[test]
fn everything_that_the_picture_uses_is_in_it() {
    let svg = judged(&board(SCHOLARS_MATE));
    let used: BTreeSet<_> =
        svg.split('<').filter_map(|element| attribute(element, "href")).collect();
    assert!(used.len() > 12);
    for reference in used {
        assert!(svg.contains(&format!(r#"id="{}""#, &reference[1..])), "{reference}");
    }
    assert_eq!((svg.matches("<svg").count(), svg.matches("</svg>").count()), (1, 1));
}
