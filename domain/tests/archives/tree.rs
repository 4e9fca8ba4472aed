use checkmate_domain::Color;
use checkmate_domain::pgn::{GameResult, MAX_VARIATION_DEPTH, Reader, Splitter, Tree};
use checkmate_domain::variants::Variants;
use fastrand::Rng;

#[track_caller]
fn read(text: &str) -> Tree {
    let variants = Variants::built_in();
    let games: Vec<_> = Reader::new(text.as_bytes(), &variants).collect();
    assert_eq!(games.len(), 1, "{text}");
    let game = games[0].as_ref().unwrap_or_else(|error| panic!("{error} in {text}"));
    assert_eq!(game.pgn().to_string(), game.tree().to_string());
    game.tree()
}

#[test]
fn annotations_stay_where_they_were_written() {
    for (text, written) in [
        ("{a} e4 {b}{c} $1 e5 *", "{ a } 1. e4 $1 { b } { c } 1... e5 *"),
        ("e4 ({a} d4 {b}) {c} e5 *", "1. e4 ( { a } 1. d4 { b } ) { c } 1... e5 *"),
        ("e4 (d4) {a} (c4) {b} *", "1. e4 { a } { b } ( 1. d4 ) ( 1. c4 ) *"),
        ("e4 e5 (c5 (e6) {a} Nf3) *", "1. e4 e5 ( 1... c5 { a } 2. Nf3 ) ( 1... e6 ) *"),
        ("(d4) e4 (e4 e5) *", "1. e4 ( 1. d4 ) ( 1. e4 e5 ) *"),
        ("e4 ({a}) () (=) {} e5 *", "1. e4 { a } { (=) } 1... e5 *"),
        ("e4 e5 (-- d4) *", "1. e4 e5 ( 1... -- 2. d4 ) *"),
        ("e4!? f5?? N Qh5+! ± g6-+ ½-½", "1. e4 $5 f5 $4 $146 2. Qh5+ $1 $16 g6 $19 1/2-1/2"),
        ("e2e4 ; a } b\ne7-e5 0-1/2", "1. e4 ; a } b\n1... e5 0-1/2"),
        ("{} ; }\ne4 {a\n\n%b}", "; }\n1. e4 { a\n\n%b } *"),
        ("e4 =∞ e5 ⨀ Nf3 ⊕ Nf6??±→ *", "1. e4 $44 e5 $22 2. Nf3 $138 Nf6 $4 $16 $40 *"),
        (
            "e4=/∞ f5 Δ Qh5++- g6⇆ Qe2 !N *",
            "1. e4 $44 f5 $140 2. Qh5+ $18 g6 $132 3. Qe2 $1 $146 *",
        ),
        ("e4(=) e5 [%clk 0:01] [#] *", "1. e4 { (=) } 1... e5 { [%clk 0:01] } { [#] } *"),
        (
            "e4 ($142 {a} d4) (⌓1.c4) (≤ f4) *",
            "1. e4 ( $142 { a } 1. d4 ) ( $142 1. c4 ) ( $143 1. f4 ) *",
        ),
        ("e4 (d4) $1 $140 e5 *", "1. e4 $1 ( 1. d4 ) $140 1... e5 *"),
        ("= e4 (d4 1-0)\n% x\n*", "$10 1. e4 { % x } ( 1. d4 { 1-0 } ) *"),
        ("e4 1-0 {a} ; }\n\n{c} 1-0", "1. e4 1-0 { a } ; }\n{ c } { 1-0 }"),
        (
            "{a}\n% b\n{c\nd}\n[A \"1\"]\n; e\n[B \"2\"]\n; f\ne4 *",
            "; a\n; % b\n{ c\nd }\n; e\n[A \"1\"]\n[B \"2\"]\n\n{ f } 1. e4 *",
        ),
    ] {
        let tree = read(text);
        assert_eq!(tree.to_string(), format!("{written}\n\n"));
        assert_eq!(read(written), tree, "{text}");
    }
    assert_ne!(read("e4 (d4) e5 *"), read("e4 (d4 e5) *"));
    assert_ne!(read("e4 {a} *"), read("e4 {b} *"));
}

#[test]
fn a_comment_between_games_goes_with_the_nearer_one() {
    let text = "[A \"1\"] e4 * {a}\n{b}\n\n; c\n[A \"2\"] d4 * {d}\n{e} 1. c4 *\n\n{f}";
    let variants = Variants::built_in();
    let written = Reader::new(text.as_bytes(), &variants).map(|it| it.unwrap().pgn().to_string());
    let expected = [
        "[A \"1\"]\n\n1. e4 * { a } { b }\n\n",
        "; c\n[A \"2\"]\n\n1. d4 * { d }\n\n",
        "{ e } 1. c4 * { f }\n\n",
    ];
    assert_eq!(Vec::from_iter(written), expected);
}

#[test]
fn tags_keep_their_order_and_any_text_stays_text() {
    let mut tree =
        read("[Z \"a \\\"b\\\"\"]\n[FEN \"7k/8/8/8/8/8/8/K6R b - - 0 9\"]\n[A \"é\"]\nKg8");
    tree.set_tag("a", "x\"]\n[B \"y");
    tree.set_tag("FEN", "other");
    tree.remove_tag("FEN");
    tree.set_tag("New!", "");
    tree.remove_tag("z");
    tree.set_result(GameResult::Win(Color::White));
    let expected = "[FEN \"7k/8/8/8/8/8/8/K6R b - - 0 9\"]\n[A \"x\\\"] [B \\\"y\"]\n[New \"\"]\n\
        [Result \"1-0\"]\n\n9... Kg8 1-0\n\n";
    assert_eq!(tree.to_string(), expected);

    for comment in ["} 0-1\n\n[Event \"x\"]\n\n1. d4", "a\n[Event \"x\"]\n{ b"] {
        let mut tree = read("e4 e5 *");
        tree[Tree::START].comments.push(comment.to_owned());
        let again = read(&tree.to_string());
        assert_eq!(again[Tree::START].comments.join("\n"), comment.replace("\n\n", "\n"));
        assert_eq!(again.main_line().count(), 2);
    }
}

#[test]
fn edits_keep_the_moves_legal_and_the_main_line_free_of_passes() {
    let mut tree = read("e4 e5 Nf3 *");
    let [e4, e5, nf3] = Vec::from_iter(tree.main_line())[..] else { panic!() };
    assert_eq!(tree.play(e4, "e7e5"), Ok(e5));
    assert_eq!(tree.play(e4, "Ke7").unwrap_err().code(), "own_piece_on_target");
    assert_eq!(tree.play(nf3, "--").unwrap_err().code(), "null_move");
    let pass = tree.play(e4, "--").unwrap();
    assert!(!tree.promote(pass) && !tree.remove(e5) && !tree.remove(Tree::START));

    let c5 = tree.play(e4, "c5").unwrap();
    assert!(tree.promote(c5) && tree.remove(pass) && !tree.remove(pass));
    assert_eq!(tree.to_string(), "1. e4 c5 ( 1... e5 2. Nf3 ) *\n\n");
    assert_eq!((tree.move_number(c5), tree[c5].parent()), (Some((1, Color::Black)), Some(e4)));
    assert_eq!(tree.fen(c5), "rnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2");
}

#[test]
fn a_random_tree_of_any_variant_is_read_back_the_same() {
    let mut rng = Rng::with_seed(16);
    for rules in Variants::built_in().iter().flat_map(|rules| [rules; 10]) {
        let (mut tree, mut at) = (Tree::new(rules, None).unwrap(), Tree::START);
        for _ in 0..300 {
            let next = rng.choice(tree.game_from(at).legal_moves()).filter(|_| rng.u8(..20) > 0);
            let Some(m) = next else {
                at = rng.choice(Vec::from_iter(tree.nodes())).unwrap();
                _ = (rng.bool() && tree.promote(at), rng.u8(..9) == 0 && tree.remove(at));
                continue;
            };
            at = tree.play(at, &m.to_string()).unwrap();
            match rng.u8(..12) {
                0 => tree[at].nags.push(rng.u8(..)),
                1 => tree[at].comments.push("(é) ; { 1-0 ".repeat(rng.usize(1..9)) + "*"),
                2 => tree[at].comments.push("a } b".to_owned()),
                _ => {}
            }
        }
        let again = read(&tree.to_string());
        assert_eq!(again, tree, "{tree}");
        assert!(again.nodes().zip(tree.nodes()).all(|(a, b)| again.fen(a) == tree.fen(b)));
    }
}

#[test]
fn the_deepest_and_the_longest_game_need_no_deep_stack() {
    let shuffle = ["Nf3", "Nf6", "Ng1", "Ng8"].into_iter().cycle();
    let nested: String =
        shuffle.clone().take(MAX_VARIATION_DEPTH).map(|m| format!("{m} ({m} ")).collect();
    let long: String = shuffle.take(20_000).flat_map(|m| [m, " "]).collect();
    for text in [nested + &")".repeat(MAX_VARIATION_DEPTH), long] {
        let check = move || assert_eq!(read(&read(&text).to_string()), read(&text));
        std::thread::Builder::new().stack_size(128 << 10).spawn(check).unwrap().join().unwrap();
    }
}

#[test]
fn the_pieces_of_a_batch_read_as_the_whole_does() {
    let text =
        "Title\r\n[A \"1\"]\r\n\r\ne4 {x} *\r\n\r\n[A \"2\"]\r\nKe2 1-0 d4 *\n[A \"3\"]\n{ a\n";
    let (mut splitter, variants) = (Splitter::default(), Variants::built_in());
    assert_eq!(splitter.push(text.repeat(20).as_bytes()), None);
    let batch = splitter.finish();
    let games = |batch: &_| -> Vec<_> {
        Reader::of_batch(batch, &variants)
            .map(|read| read.map(|it| (it.line(), it.tree())))
            .collect()
    };
    for bytes in [0, 100, usize::MAX] {
        assert_eq!(Vec::from_iter(batch.pieces(bytes).flat_map(|it| games(&it))), games(&batch));
    }
    let bad = batch.pieces(0).nth(2).unwrap();
    let (line, tags) = bad.first_header();
    assert_eq!((line, &*tags[0].value, games(&bad)[0].is_err()), (6, "2", true));
}

#[test]
fn whatever_is_read_from_a_jumble_is_written_and_reads_the_same_again() {
    let parts = "( ) ( ) {a} { } ;b\n \n \n\n \n%c\n [ ] [%d] (=) $ $1 $142 $999 ± ⌓ Δ =∞ ! ? + # - / : . … N \
        e.p. 1 12 1. * 1-0 0-1 ½-½ 0-0 +/- -/- +:- \u{a0} \n[Result\t\"+/-\"]\n \n[Result\t\"0-0\"]\n \n[A\t\"1\"]\n";
    let parts = Vec::from_iter(parts.split(' '));
    let (mut rng, variants, mut games) = (Rng::with_seed(25), Variants::built_in(), 0);
    for _ in 0..30_000 {
        let (mut text, mut moves) = (String::new(), ["5254", "e5", "Nf3", "2836"].into_iter());
        for _ in 0..rng.usize(..14) {
            text += if rng.u8(..4) == 0 {
                moves.next().unwrap_or("")
            } else {
                parts[rng.usize(..parts.len())]
            };
            text += if rng.u8(..4) == 0 { "" } else { " " };
        }
        for record in Reader::new(text.as_bytes(), &variants).flatten() {
            let written = record.pgn().to_string();
            let twice = written.repeat(2);
            let again = Vec::from_iter(Reader::new(twice.as_bytes(), &variants));
            let [Ok(first), Ok(second)] = &again[..] else { panic!("{text:?} as {written:?}") };
            assert_eq!(first.result_text(), record.result_text(), "{text:?} as {written:?}");
            let words = |text: String| {
                let mut words = Vec::from_iter(text.split_whitespace().map(str::to_owned));
                // Brackets with no move before them are dropped, which may put a NAG before a comment.
                words.sort_unstable();
                words
            };
            for read in [first, second] {
                assert_eq!(words(read.pgn().to_string()), words(written.clone()), "{text:?}");
            }
            games += 1;
        }
    }
    assert!(games > 5_000, "{games}");
}
