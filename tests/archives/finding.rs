//! The filters of `checkmate pgn`, and `--out`.

use std::fs;

use serde_json::json;

use crate::common::{run, run_with_input};
use crate::{GAMES, ILLEGAL, column};

#[test]
fn each_filter_narrows_the_games_and_a_repeated_one_widens_them() {
    for (flags, whites) in [
        ("--mate", &["Ada", "Cem"][..]),
        ("--pattern Smothered", &["Ada"]),
        ("--pattern back-rank --pattern pure", &["Cem"]),
        ("--piece knight", &["Ada", "Cem"]),
        ("--piece bishop", &[]),
        ("--player BE", &["Ada", "Ben"]),
        ("--player bé", &["Ada", "Ben"]),
        ("--result 0-1", &["Ben"]),
        ("--result draw", &[]),
        ("--mate --player cem --result white", &["Cem"]),
    ] {
        let args = Vec::from_iter(["pgn", "--json"].into_iter().chain(flags.split(' ')));
        let finished = run_with_input(&args, GAMES);
        assert_eq!(column(&finished.json_lines(), "/tags/White"), json!(whites), "{flags}");
        assert!(finished.stderr.contains(&format!("; {} chosen", whites.len())), "{finished:?}");
        assert_eq!(finished.code, 0);
    }
}

#[test]
fn a_wrong_flag_names_what_is_right() {
    for (flags, words) in [
        (["--pattern", "smoothered"], "smothered, back_rank"),
        (["--piece", "king"], "queen, rook"),
        (["--result", "2-0"], "1/2-1/2"),
        (["--player", " "], "a name or a part of one"),
        (["--out=-", "--json"], "standard output"),
        (["--out", "mates.pgn.gz"], "plain text"),
    ] {
        let finished = run_with_input(&[&["pgn"], &flags[..]].concat(), GAMES);
        assert!(finished.code == 2 && finished.stderr.contains(words), "{finished:?}");
    }
}

#[test]
fn the_summary_adds_up_every_part_of_a_large_archive() {
    let invalid = "[FEN \"8/8/8/8/8/8/8/K7 w\"]\n*\n";
    let finished = run_with_input(&["pgn", "-q"], format!("{invalid}{}", GAMES.repeat(2_000)));
    let expected = "Checkmates:     4000 by White, 0 by Black, 2000 no checkmate\n\
        Mating pieces:  4000 knight\nInvalid boards: 1\nPatterns:       2000 smothered, 2000 pure\n";
    assert!(finished.stderr.ends_with(expected), "{}", finished.stderr);
}

#[test]
fn what_is_written_is_the_good_games_in_order_and_is_written_again_the_same() {
    let input = format!("{GAMES}{ILLEGAL}").repeat(1_000);
    let written = run_with_input(&["pgn", "--out", "-"], input);
    let once = run_with_input(&["pgn", "--out", "-"], GAMES).stdout;
    assert!(once.contains("{ A trap. } 5... Ngf6 $4 (") && once.contains("Nxe5 $1 Bxd1 $4"));
    assert_eq!((written.code, written.stdout == once.repeat(1_000)), (1, true));
    assert_eq!(run_with_input(&["pgn", "--out", "-"], &once).stdout, once);

    let german =
        run_with_input(&["pgn", "--language", "de", "--out", "-"], b"1. Sf3 {sch\xf6n} (1. Sc3)");
    assert_eq!(german.stdout, "1. Nf3 { schön } ( 1. Nc3 ) *\n\n");
}

#[test]
fn a_game_of_any_variant_is_written_with_its_rules() {
    let games = [
        ("Chess960\"]\n[FEN \"4k3/8/8/8/8/8/8/1RK5 w B - 0 1", "1. O-O-O ( 1. Rb8+ ) 1... Ke7 *"),
        ("King of the Hill", "1. e3 e6 2. Ke2 Ke7 3. Kd3 Kd6 4. Kd4# { Up. } 1-0"),
    ];
    for (tags, moves) in games {
        let game = format!("[Variant \"{tags}\"]\n\n{moves}\n\n");
        let finished = run_with_input(&["pgn", "--out", "-"], &game);
        assert_eq!((finished.code, finished.stdout), (0, game), "{}", finished.stderr);
    }
}

#[test]
fn a_file_is_never_lost_to_out() {
    let folder = tempfile::tempdir().unwrap();
    let [input, out] = ["in.pgn", "out.pgn"].map(|name| folder.path().join(name));
    let [folder_name, input, out] = [folder.path(), &input, &out].map(|it| it.to_str().unwrap());
    fs::write(input, GAMES).unwrap();
    let listed = run(&["pgn", "--mate", "--out", out, folder_name]);
    assert_eq!((listed.code, listed.stdout.lines().count()), (0, 2));
    let mates = fs::read_to_string(out).unwrap();
    assert_eq!(mates, run(&["pgn", "--mate", "--out", "-", input]).stdout);

    for (args, code) in [([input, input], 2), ([out, folder_name], 2), ([out, "no-such.pgn"], 1)] {
        assert_eq!(run(&[&["pgn", "--mate", "--out"], &args[..]].concat()).code, code, "{args:?}");
    }
    assert_eq!([input, out].map(|it| fs::read_to_string(it).unwrap()), [GAMES, &mates]);
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
    let nowhere = run(&["pgn", "--out", &format!("{out}/x.pgn"), input]);
    assert!(nowhere.code == 1 && nowhere.stderr.contains("cannot write"), "{nowhere:?}");
}
