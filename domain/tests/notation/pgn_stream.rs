//! A stream that is cut into batches reads exactly as the whole text does.

use checkmate_domain::pgn::{Batch, MAX_GAME_BYTES, Reader, Splitter};
use fastrand::Rng;

use crate::variants;

fn summary(games: Reader) -> Vec<String> {
    let describe = |read: Result<checkmate_domain::pgn::RecordedGame, _>| match read {
        Ok(game) => {
            format!("Line {}: {} tags, {}", game.line(), game.tags().len(), game.game().ply())
        }
        Err(error) => format!("{error}"),
    };
    games.map(describe).collect()
}

fn batches(text: &str, piece: usize) -> Vec<Batch> {
    let mut splitter = Splitter::default();
    let mut batches: Vec<_> =
        text.as_bytes().chunks(piece).filter_map(|bytes| splitter.push(bytes)).collect();
    batches.push(splitter.finish());
    batches
}

/// What the stream holds, once it is known to read the same in batches as whole.
fn assert_same(text: &str, piece: usize) -> Vec<String> {
    let (variants, batches) = (variants(), batches(text, piece));
    assert!(batches.len() > 1, "the text was never cut");
    let whole = summary(Reader::new(text.as_bytes(), &variants));
    let parts: Vec<_> =
        batches.iter().flat_map(|batch| summary(Reader::of_batch(batch, &variants))).collect();
    assert_eq!(whole.iter().zip(&parts).find(|(one, other)| one != other), None);
    assert_eq!(whole.len(), parts.len());
    whole
}

#[test]
fn any_mix_of_games_and_faults() {
    let padding = format!("{{{}}}", "words ".repeat(200));
    let pieces = [
        "[Event \"a\"]\n[Site \"b\"]\n\n1. e4 e5 1-0\n\n",
        "[Event \"crlf\"]\r\n\r\n1. e4 *\r\n",
        "[Event \"no result\"]\n1. d4\n",
        "[Event \"tags alone\"]\n\n",
        "[Event \"}\"]\n1. e4 {quoting 1-0\n[Event \"inner\"]\n} e5 *\n",
        "[Event \"open\"]\n1. e4 {unclosed 1-0\n",
        "[Event \"open\"]\n1. e4 (1. d4 1-0\n",
        "; remark 1-0\n",
        "1. Ke2 *\n",
        "A title\n",
        "[Result \"+/-\"]\n\n+/- {no show}\n\n",
        &padding,
    ];
    let mut rng = Rng::with_seed(5);
    for piece in [1_000, 4_099, 65_536] {
        let text: String = (0..12_000).map(|_| *rng.choice(&pieces).unwrap()).collect();
        assert!(assert_same(&text, piece).len() > 5_000);
    }
}

#[test]
fn layouts_without_the_usual_seam_are_cut_too() {
    for game in
        ["1. e4 e5 2. Nf3 Nc6 * ", "[Event \"a\"] 1. e4 e5 *\r", "[Event \"a\"]\n1. e4 e5\n"]
    {
        assert_eq!(assert_same(&game.repeat(20_000), 10_000).len(), 20_000);
    }
}

#[test]
fn a_game_over_the_limit_is_dropped_and_lines_are_still_counted() {
    let comment = format!("{{{}}}\r\n", "x".repeat(996));
    let lines = MAX_GAME_BYTES / comment.len() + 1_000;
    let text = format!("[Event \"a\"]\n{}*\n[Event \"b\"]\n1. e4 *", comment.repeat(lines));
    let expected = [
        format!("Line 1: A game has at most {MAX_GAME_BYTES} bytes."),
        format!("Line {}: 1 tags, 1", lines + 3),
    ];
    assert_eq!(assert_same(&text, 50_001), expected);
}

#[test]
fn no_comment_between_games_is_lost_at_a_cut() {
    let variants = variants();
    for game in ["{a}\n[A \"1\"]\n1. e4 * {b} ; c 1\n\n", "; a\n[A \"1\"] 1. e4 *\n{b}\n\n{c} "] {
        let batches = batches(&game.repeat(20_000), 10_000);
        let trees = batches.iter().flat_map(|batch| Reader::of_batch(batch, &variants));
        let comments = trees
            .map(|record| record.unwrap().tree())
            .map(|tree| tree.comments_before_tags.len() + tree.comments_after_result.len());
        assert_eq!((batches.len() > 1, comments.sum()), (true, 60_000));
    }
}

#[test]
fn a_long_list_of_results_or_signs_is_read_as_one_stretch() {
    let variants = variants();
    for line in ["1-0\n", "+/-\n\n", "* {a}\n", "-/-\n\n"] {
        let text = format!("1. e4 *\n{}1. d4 *", line.repeat(100_000));
        assert_eq!(summary(Reader::new(text.as_bytes(), &variants)).len(), 2, "{line}");
    }
}
