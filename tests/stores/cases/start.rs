//! Opening a store: the first time, securely, and when it cannot be done.

use std::net::{TcpListener, TcpStream};
use std::{fs, thread};

use checkmate_domain::tally::Tally;
use checkmate_ports::outbound::StoreError;
use checkmate_store_kit::{Access, Address};
use tempfile::TempDir;

use super::{delete, full_game, read, save, tally, totals, write_game};
use crate::common::Finished;
use crate::rig::{Kind, Proxy, Rig, block_on, patiently};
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
        for options in ["sslMode=verify-full", &other, &format!("sslmode=require&{other}")] {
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
                let message = refusal(&format!("{kind}://ann:{SECRET}@{address}"));
                assert!(message.contains(&format!("the {kind} store at {address}")), "{message}");
                assert!(message.to_lowercase().contains(cause), "{message}");
            });
        }
    });
}

pub fn wrong_urls() {
    let not_a_database = common::file_with("1. e4 e5 2. Nf3 Nc6 ".repeat(100));
    let not_a_database = format!("sqlite://{}", not_a_database.path().display());
    for (url, cause) in [
        ("mysql://ann:s3cr3t@127.0.0.1/db", "unknown store `mysql://`"),
        ("ann:s3cr3t@127.0.0.1", "unknown store"),
        ("postgres://ann:s3cr3t@127.0.0.1:port/db", "port"),
        ("postgres://ann:1/s3cr3t@127.0.0.1/db", "%2F"),
        ("postgres://ann:s3cr3t@127.0.0.1/db?sslmode=maybe", "maybe"),
        ("postgres://127.0.0.1/db?passwrd=s3cr3t", "unknown option"),
        ("postgres://ann:s3cr3t@127.0.0.1/db?sslmode=require&SSLMODE=disable", "twice"),
        ("postgres://ann:s3cr3t@127.0.0.1/db?sslmode=prefer&sslrootcert=a.pem", "plain connection"),
        ("postgres://ann:s3cr3t@127.0.0.1/db?pool_size=0", "1 to 1000"),
        ("postgres://ann:s3cr3t@127.0.0.1/db?statement-cache-capacity=0", "values to another"),
        ("redis://:s3cr3t@127.0.0.1?durability=none", "only be `unchecked`"),
        ("redis+sentinel://:s3cr3t@127.0.0.1", "the primary's name"),
        ("redis+cluster://:s3cr3t@127.0.0.1/1", "only database 0"),
        ("redis+cluster://:s3cr3t@127.0.0.1?tls=true", "unknown option"),
        ("cassandra://ann:s3cr3t@127.0.0.1?tls=true&tls=false", "twice"),
        ("mongodb://ann:s3cr3t@127.0.0.1/?tls=true&ssl=false", "ssl=false"),
        ("redis://:s3cr3t", "port"),
        ("redis://:s3cr3t@127.0.0.1/first", "database number"),
        ("rediss://:s3cr3t@127.0.0.1?ca_file=missing.pem", "missing.pem"),
        ("rediss://:s3cr3t@127.0.0.1?ca_file=Cargo.toml", "no PEM certificate"),
        ("cassandra://ann:s3cr3t@/club", "no host"),
        ("cassandra://ann:s3cr3t@127.0.0.1/my;club", "keyspace"),
        ("cassandra://ann:s3cr3t@127.0.0.1?ssl=true", "it takes tls"),
        ("mongodb://ann:s3cr3t@127.0.0.1/?tls=perhaps", "tls"),
        ("neo4j://ann:s3cr3t@127.0.0.1?ca_file=a.pem", "does not ask for TLS"),
        ("sqlite://", "name a file"),
        ("sqlite::memory:", "name a file"),
        ("sqlite://no/such/folder/checkmate.db", "no/such/folder"),
        (&not_a_database, "not a database"),
    ] {
        let message = refusal(url);
        assert!(message.contains(cause), "{url}: {message}");
    }
}

/// What `checkmate serve` says as it refuses to start on `url`, which is never the password.
pub(super) fn refusal(url: &str) -> String {
    let finished = common::run(&["serve", "--listen", "127.0.0.1:0", "--store", url]);
    let said = finished.stdout + &finished.stderr;
    assert!(matches!(finished.code, 1 | 2), "{url} ended with {}: {said}", finished.code);
    assert!(!said.contains(SECRET), "{said}");
    said
}
