//! Opening a store: the first time, securely, and when it cannot be done.

use std::net::{TcpListener, TcpStream};
use std::time::Duration;
use std::{fs, thread};

use checkmate_domain::tally::Tally;
use checkmate_ports::outbound::StoreError;
use checkmate_store_kit::{Access, Address};
use tempfile::TempDir;

use super::{delete, full_game, judge_until_stored, read, save, tally, totals, write_game};
use crate::common::Finished;
use crate::rig::{Kind, Link, Proxy, Rig, block_on, patiently};
use crate::{common, probe, stores};

const SECRET: &str = "s3cr3t";

pub fn servers_that_start_together_share_one_schema(rig: &Rig) {
    thread::scope(|scope| {
        for writer in 0..6 {
            scope.spawn(move || save(&*rig.open(), writer, tally(1)));
        }
    });
    assert_eq!(totals(&*rig.open()), tally(6));
}

pub fn a_newer_format_is_refused(rig: &Rig) {
    save(&*rig.open(), 1, tally(1));
    for data in ["statistics", "games"] {
        probe::set_format(rig, data, 4);
        let refusal = block_on(patiently(async || {
            match stores::open(rig.url(), &rig.namespace, Access::Write).await {
                Ok(_) => panic!("format 4 of the {data} was accepted"),
                Err(error @ StoreError::Unavailable(_)) => Err(error),
                Err(refusal) => Ok(refusal.to_string()),
            }
        }));
        assert!(refusal.contains(&format!("the {data} are in format 4")), "{refusal}");
        probe::set_format(rig, data, 3);
    }
    assert_eq!(totals(&*rig.open()), tally(1));
}

pub fn namespaces_are_kept_apart(rig: &Rig) {
    let longest = format!("{:x<32}", format!("{}-Games", rig.namespace));
    let ours = rig.open();
    let theirs =
        block_on(patiently(async || stores::open(rig.url(), &longest, Access::Write).await));
    let game = full_game();
    save(&*ours, 1, tally(1));
    write_game(&*ours, "g", &game);
    assert_eq!((totals(&*theirs), read(&*theirs, "g", 0)), (Tally::default(), vec![]));

    save(&*theirs, 1, tally(5));
    write_game(&*theirs, "g", &full_game());
    delete(&*theirs, "g");
    assert_eq!((totals(&*ours), read(&*ours, "g", 0)), (tally(1), game));
}

pub fn a_wrong_password_stops_the_start(rig: &Rig) {
    let password = Address::parse(rig.url()).unwrap().password.unwrap();
    let message = refusal(&rig.url().replace(&format!(":{password}@"), &format!(":{SECRET}@")));
    assert!(message.contains(&format!("the {} store at 127.0.0.1:", rig.kind)), "{message}");
    assert!(
        ["auth", "password"].iter().any(|cause| message.to_lowercase().contains(cause)),
        "{message}"
    );
}

pub fn tls_is_used_and_the_certificate_checked(rig: &Rig) {
    let proxy = Proxy::tls(rig);
    let url = &proxy.url;
    let (secure, trust) = match rig.kind {
        Kind::Postgres => (format!("{url}?sslmode=verify-full"), "&sslrootcert"),
        Kind::Redis => (url.replace("redis:", "rediss:"), "?ca_file"),
        Kind::Mongodb => (format!("{url}&tls=true"), "&tlsCAFile"),
        Kind::Cassandra => (format!("{url}?tls=true"), "&ca_file"),
        _ => (url.replace("neo4j://", "neo4j+s://"), "?ca_file"),
    };
    // A process of its own, in which no other driver has chosen a crypto provider.
    let server = rig.serve_at(&format!("{secure}{trust}=tests/stores/tls/authority.pem"));
    save(&*rig.open(), 1, tally(4));
    assert_eq!(super::white_wins(&server), 4);

    let message = refusal(&secure);
    assert!(message.to_lowercase().contains("certificate"), "{message}");

    if rig.kind == Kind::Postgres {
        // Each of these asks for a check, which only the right authority passes.
        let (other, authority) =
            (common::file_with(""), "sslrootcert=tests/stores/tls/authority.pem");
        let other = format!("sslrootcert={}", other.path().display());
        for options in [
            "sslMode=verify-full",
            "sslrootcert=system",
            &other,
            &format!("sslmode=require&{other}"),
        ] {
            let message = refusal(&format!("{url}?{options}"));
            assert!(message.to_lowercase().contains("certificate"), "{options}: {message}");
            let message = refusal(&format!("{}?{options}", rig.url()));
            assert!(message.contains("does not support TLS"), "{options}: {message}");
        }
        assert_eq!(totals(&*rig.open_at(&format!("{url}?{authority}"))), tally(4));
        assert_eq!(
            totals(&*rig.open_at(&format!("{url}?sslmode=verify-ca&{authority}"))),
            tally(4)
        );
        postgres_reads_the_environment_as_psql_does(rig, url);
    }
}

fn postgres_reads_the_environment_as_psql_does(rig: &Rig, url: &str) {
    let home = TempDir::new().unwrap();
    let at_home = home.path().join(".postgresql/root.crt");
    let stats = |options: &str, variables: &[(&str, &str)]| {
        let mut stats = common::checkmate();
        stats.args([
            "stats",
            "--store",
            &format!("{url}?{options}"),
            "--namespace",
            &rig.namespace,
        ]);
        common::finish(stats.env("HOME", home.path()).envs(variables.iter().copied()), b"")
    };
    let refuses = |finished: Finished, cause| {
        assert!(finished.code == 1 && finished.stderr.contains(cause), "{finished:?}");
    };
    let (right, wrong) = ("tests/stores/tls/authority.pem", common::file_with(""));
    let wrong = wrong.path().to_str().unwrap();
    assert_eq!(stats("sslmode=require", &[]).code, 0);
    assert_eq!(stats("sslmode=require", &[("PGSSLROOTCERT", right)]).code, 0);
    refuses(stats("sslmode=require", &[("PGSSLROOTCERT", wrong)]), "certificate");
    refuses(stats("", &[("PGSSLMODE", "require"), ("PGSSLROOTCERT", wrong)]), "certificate");
    refuses(stats("sslmode=verify-ca", &[]), "certificate");
    refuses(stats("", &[("PGSSLROOTCERT", "system")]), "certificate");
    refuses(stats("sslmode=require", &[("PGSSLROOTCERT", "lost.pem")]), "lost.pem");
    refuses(stats("", &[("PGSSLMODE", "verify_full")]), "PGSSLMODE");
    fs::create_dir(at_home.parent().unwrap()).and_then(|()| fs::write(&at_home, "")).unwrap();
    refuses(stats("sslmode=require", &[]), "certificate");
    fs::copy(right, &at_home).unwrap();
    assert_eq!(stats("sslmode=verify-full", &[]).code, 0);
}

pub fn unreachable_servers() {
    // One port takes connections, and says nothing. The other is ours and refuses them, being a
    // connection's near end: on macOS, a port that is merely bound would hang.
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let closed = TcpStream::connect(silent.local_addr().unwrap()).unwrap();
    let ports = [(closed.local_addr(), "refused"), (silent.local_addr(), "time")];
    let ports = ports.map(|(address, cause)| (address.unwrap(), cause));
    thread::scope(|scope| {
        for (kind, (address, cause)) in
            Kind::servers().flat_map(|kind| ports.map(|port| (kind, port)))
        {
            scope.spawn(move || {
                let message = failure(&format!("{kind}://ann:{SECRET}@{address}"), "0.1");
                assert!(message.contains(&format!("the {kind} store at {address}")), "{message}");
                assert!(message.to_lowercase().contains(cause), "{message}");
            });
        }
    });
}

pub fn a_server_waits_for_a_database_that_is_still_starting(rig: &Rig) {
    let proxy = Proxy::plain(rig);
    drop(rig.open());
    proxy.set(Link::Down);
    let server = thread::scope(|scope| {
        scope.spawn(|| {
            // MongoDB's driver waits for four seconds by itself.
            thread::sleep(Duration::from_secs(6));
            proxy.set(Link::Up);
        });
        rig.serve_at(&proxy.url)
    });
    server.await_log("waiting up to 60 seconds");
    assert_eq!(judge_until_stored(&server), super::white_wins(&server));
}

/// What `checkmate serve` says as it refuses at once to start on `url`.
pub(super) fn refusal(url: &str) -> String {
    let said = failure(url, "10");
    assert!(!said.contains("waiting up to"), "{said}");
    said
}

/// What it says as it gives up after `wait` seconds, which is never the password.
fn failure(url: &str, wait: &str) -> String {
    let mut serve = common::checkmate();
    serve.args(["serve", "--listen", "127.0.0.1:0", "--store", url]);
    let finished = common::finish(serve.env("CHECKMATE_STORE_WAIT_SECONDS", wait), b"");
    let said = finished.stdout + &finished.stderr;
    assert!(matches!(finished.code, 1 | 2), "{url} ended with {}: {said}", finished.code);
    assert!(!said.contains(SECRET), "{said}");
    said
}
