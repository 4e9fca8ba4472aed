//! The statistics as a table.

use crate::common::{self, Reply, Server};
use crate::detector::{DETECTOR, SCHOLARS_MATE};

const NAMES: &str = "white,black,no_checkmate,king,queen,rook,bishop,knight,pawn,invalid_boards,\
    square_off_board,missing_king,too_many_kings,square_occupied_twice,kings_adjacent,\
    both_kings_mated,waiting_side_in_check";

fn accepting(server: &Server, accept: &str, query: &str) -> Reply {
    server.send("GET", &format!("/checkmate/stats{query}"), &[("accept", accept)], "")
}

#[cfg(feature = "sql")]
#[test]
fn the_route_and_the_command_give_the_same_csv() {
    let folder = tempfile::tempdir().unwrap();
    let store = format!("sqlite://{}", folder.path().join("counts.db").display());
    let server = Server::start(&["--store", &store]);
    server.post(DETECTOR, SCHOLARS_MATE).expect(200);
    let day = server.get("/checkmate/stats?by=day").expect(200)["days"][0]["day"].take();
    let counts = "1,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0";
    for (query, flags, table) in [
        ("", &[][..], format!("{NAMES}\n{counts}\n")),
        ("?by=day", &["--by", "day"], format!("day,{NAMES}\n{},{counts}\n", day.as_str().unwrap())),
        ("?by=day&to=2001-01-01", &["--by", "day", "--to", "2001-01-01"], format!("day,{NAMES}\n")),
    ] {
        assert_eq!(accepting(&server, "text/csv", query).text, table);
        let printed = common::run(&[&["stats", "--csv", "--store", &store], flags].concat());
        assert_eq!(printed.stdout, table);
    }
    assert_eq!(common::run(&["stats", "--csv", "--json", "--store", &store]).code, 2);
}

#[test]
fn csv_is_only_for_a_client_that_prefers_it() {
    let server = Server::start(&[]);
    let (csv, json) = ("text/csv; charset=utf-8", "application/json");
    for (accept, expected) in [
        ("text/csv", csv),
        ("Text/CSV; charset=utf-8", csv),
        ("*/*, text/csv", csv),
        ("application/json;q=0.5, text/csv", csv),
        ("*/*", json),
        ("application/json, text/csv", json),
        ("text/csv;q=0.1, */*", json),
        ("text/csv;q=0", json),
        ("text/html,application/xml;q=0.9,*/*;q=0.8", json),
    ] {
        let reply = accepting(&server, accept, "");
        assert_eq!(reply.header("content-type"), Some(expected), "{accept}");
        assert_eq!(reply.header("vary"), Some("Accept"));
    }
    accepting(&server, "text/csv", "?form=2026-01-01").problem(400, "malformed_request");
}

#[test]
fn a_parameter_may_be_blank_and_a_bad_one_is_told_what_it_may_be() {
    let server = Server::start(&[]);
    assert!(server.get("/checkmate/stats?from=&to=+&by=DAY").expect(200)["days"].is_array());
    for (target, detail) in [
        ("/checkmate/stats?by=week", "`by` is `day`."),
        ("/checkmate/stats?to=1/2/26", "`to` is a date of the calendar, written as 2026-12-25."),
        ("/games?status=won", "`status` is `playing` or `over`."),
        ("/games?limit=ten", "`limit` is 1 to 100."),
        ("/positions/diagram.svg?explain=maybe", "`explain` is `true` or `false`."),
    ] {
        assert_eq!(server.get(target).problem(400, "malformed_request")["detail"], detail);
    }
    let problem = server.post("/pgn?game=-1", "1. e4").problem(400, "malformed_request");
    assert_eq!(problem["detail"], "`game` is a whole number, and not negative.");
}
