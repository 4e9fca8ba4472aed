//! The contract of `Catalogue`, against a plain filter of the games that were written.

use checkmate_ports::outbound::Store;
use checkmate_ports::outbound::backup::GameRecord;
use checkmate_ports::outbound::catalogue::{Section, SortKey};

use super::{append, created, delete, end, moved, write_game};
use crate::rig::{Rig, block_on, patiently};

/// Each as it is typed, and as it is sought.
const NAMES: [Option<(&str, &str)>; 3] =
    [None, Some(("Ann ÆRØ", "ann aero")), Some(("$b,event=c:{d}'", "$b,event=c:{d}'"))];

struct Written {
    sort_key: SortKey,
    is_listed: bool,
    is_over: bool,
    players: [Option<&'static str>; 2],
    event: Option<&'static str>,
}

pub fn each_section_has_its_games_in_order(rig: &Rig) {
    let (store, mut random) = (rig.open(), fastrand::Rng::with_seed(13));
    let mut games = Vec::new();
    for number in 0..48 {
        let (game, is_deleted) = (write_random_game(&*store, number, &mut random), number % 8 == 7);
        if is_deleted {
            delete(&*store, game.sort_key.game());
        } else {
            games.push(game);
        }
    }
    games.sort_by(|one, other| other.sort_key.cmp(&one.sort_key));

    let keys = || NAMES.into_iter().map(|name| name.map(|name| name.1)).chain([Some("nobody")]);
    for (is_listed, is_over) in [(false, false), (false, true), (true, false), (true, true)] {
        for (player, event) in keys().flat_map(|player| keys().map(move |event| (player, event))) {
            let matches = games.iter().filter(|game| {
                (game.is_listed, game.is_over) == (is_listed, is_over)
                    && (player.is_none() || game.players.contains(&player))
                    && (event.is_none() || game.event == event)
            });
            let expected: Vec<_> = matches.map(|game| game.sort_key.clone()).collect();
            let (player, event) = (player.map(Into::into), event.map(Into::into));
            let section = Section { is_listed, is_over, player, event };
            assert_eq!(find_all(&*store, &section), expected, "{section:?}");
        }
    }
}

/// Half are played, and half imported. Their times lie from nothing to years apart.
fn write_random_game(store: &dyn Store, number: u32, random: &mut fastrand::Rng) -> Written {
    let spread = random.choice([1, 1_000_000, 100_000_000_000]).unwrap();
    let created_ms = 1_600_000_000_000 + random.i64(0..spread);
    let id = format!("{}{number}", random.choice(["a", "B", "c"]).unwrap());
    let [white, black, event] = [(); 3].map(|()| random.choice(NAMES).unwrap());
    let (is_listed, is_over) = (random.bool(), random.bool());

    let mut log = vec![created(created_ms), moved("e2e4", created_ms + 1)];
    let setup = log[0].setup.as_mut().unwrap();
    [setup.white.name, setup.black.name] = [white, black].map(|name| name.map(|it| it.0.into()));
    setup.tags.extend(event.map(|event| ("Event".into(), event.0.into())));
    setup.is_listed = is_listed;
    // A game can be over from its first position on.
    log.truncate(random.usize(1..=2));
    log.last_mut().unwrap().result = is_over.then(|| "1-0".into());
    if number.is_multiple_of(2) {
        write_game(store, &id, &log);
        // A repeat, as after a lost reply.
        append(store, &id, end(&log[..log.len() - 1]), log.last().unwrap());
    } else {
        let game = [GameRecord { id: id.clone(), events: log }];
        block_on(patiently(async || store.add_games(&game).await));
    }
    let [white, black, event] = [white, black, event].map(|name| name.map(|name| name.1));
    Written {
        sort_key: SortKey::new(created_ms, &id),
        is_listed,
        is_over,
        players: [white, black],
        event,
    }
}

pub fn find_all(store: &dyn Store, section: &Section) -> Vec<SortKey> {
    let mut found = Vec::new();
    loop {
        let page = block_on(patiently(async || store.find(section, found.last(), 3).await));
        let length = page.len();
        assert!(length <= 3);
        found.extend(page);
        if length < 3 {
            return found;
        }
    }
}
