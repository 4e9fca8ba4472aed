//! The statistics as users see them, through the real binary.

use std::thread;

use super::{MATE, judge, judge_until_stored, mates, totals, white_wins};
use crate::common;
use crate::rig::Rig;

pub fn two_servers_count_each_board_once(rig: &Rig) {
    let servers = [rig.serve(), rig.serve()];
    thread::scope(|scope| {
        for server in servers.iter().cycle().take(8) {
            scope.spawn(move || (0..25).map(|_| judge(server)).collect::<Vec<_>>());
        }
    });
    let sent = 200 + servers.iter().map(judge_until_stored).sum::<u64>();
    assert_eq!(servers.each_ref().map(white_wins), [sent; 2]);
    assert_eq!(totals(&*rig.open()), mates(sent));
}

pub fn a_stored_count_survives_kill_9(rig: &Rig) {
    let mut server = rig.serve();
    let mut sent = 0;
    for _ in 0..2 {
        sent += judge_until_stored(&server);
        server.restart();
        assert_eq!(white_wins(&server), sent);
    }
}

pub fn the_command_line_counts_and_reads(rig: &Rig) {
    rig.open();
    let store = ["--store", rig.url(), "--namespace", &rig.namespace, "--json"];
    let detect =
        common::run_with_input(&[&["detect", "-"], &store[..]].concat(), [MATE; 3].join("\n"));
    assert_eq!(detect.code, 0, "{detect:?}");
    let stats = common::run(&[&["stats"], &store[..]].concat());
    assert_eq!(stats.code, 0, "{stats:?}");
    let stats = &stats.json_lines()[0];
    assert_eq!(stats["conquering_pieces"]["queen"], 3);
    assert_eq!(stats["store"], rig.kind.to_string());
}
