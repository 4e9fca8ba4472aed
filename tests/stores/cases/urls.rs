//! A URL as people copy it works, or is refused with its cause.

use tempfile::TempDir;
use tokio::net::{TcpStream, UnixListener};

use super::start::refusal;
use super::{save, tally, totals};
use crate::common;
use crate::rig::{Kind, Rig, block_on};

pub fn wrong_urls() {
    let not_a_database = common::file_with("1. e4 e5 2. Nf3 Nc6 ".repeat(100));
    let not_a_database = format!("sqlite://{}", not_a_database.path().display());
    for (url, cause) in [
        ("mysql://ann:s3cr3t@127.0.0.1/db", "unknown store `mysql://`"),
        ("ann:s3cr3t@127.0.0.1", "unknown store"),
        ("postgres://ann:s3cr3t@127.0.0.1:port/db", "port"),
        ("postgres://ann:1/s3cr3t@127.0.0.1/db", "%2F"),
        ("postgres://ann:s3cr3t@127.0.0.1/db?sslmode=maybe", "maybe"),
        ("postgres://127.0.0.1/db?passwrd=s3cr3t", "`passwrd`. Write `password`"),
        ("postgres://ann:s3cr3t@127.0.0.1/db?sslmode=require&SSLMODE=disable", "twice"),
        ("postgres://ann:s3cr3t@127.0.0.1/db?sslmode=prefer&sslrootcert=a.pem", "plain connection"),
        ("postgres://ann:s3cr3t@127.0.0.1/db?pool_size=0", "1 to 1000"),
        ("postgres://ann:s3cr3t@127.0.0.1/db?statement-cache-capacity=0", "values to another"),
        ("redis://:s3cr3t@127.0.0.1?durability=none", "only be `unchecked`"),
        ("redis+sentinel://:s3cr3t@127.0.0.1", "the primary's name"),
        ("redis+cluster://:s3cr3t@127.0.0.1/1", "only database 0"),
        (
            "redis+cluster://:s3cr3t@127.0.0.1?tls=true",
            "`tls`. For TLS, start the URL with `rediss`",
        ),
        ("cassandra://ann:s3cr3t@127.0.0.1?tls=true&tls=false", "twice"),
        ("mongodb://ann:s3cr3t@127.0.0.1/?tls=true&ssl=false", "ssl=false"),
        ("redis://:s3cr3t", "port"),
        ("redis://:s3cr3t@127.0.0.1/first", "database number"),
        ("rediss://:s3cr3t@127.0.0.1?ca_file=missing.pem", "missing.pem"),
        ("rediss://:s3cr3t@127.0.0.1?ca_file=Cargo.toml", "no PEM certificate"),
        ("cassandra://ann:s3cr3t@/club", "no host"),
        ("cassandra://ann:s3cr3t@127.0.0.1/my;club", "keyspace"),
        ("cassandra://ann:s3cr3t@127.0.0.1?ssl=true", "write `tls=true`"),
        ("mongodb://ann:s3cr3t@127.0.0.1/?tls=perhaps", "tls"),
        ("neo4j://ann:s3cr3t@127.0.0.1?ca_file=a.pem", "does not ask for TLS"),
        ("sqlite://", "name a file"),
        ("sqlite::memory:", "name a file"),
        ("sqlite://no/such/folder/checkmate.db", "the folder no/such/folder does not exist"),
        ("sqlite://~/club.db", "`~` is not your home folder"),
        ("sqlite://club.db?journal_mode=WAL", "`journal_mode`. Remove it"),
        ("postgres://ann:s3cr3t@127.0.0.1/db?schema=club", "`schema`. Write `options="),
        ("postgres://ann:s3cr3t@127.0.0.1/db?sslmode=require&amp;b=2", "write `&`"),
        ("postgres://127.0.0.1/db?password=a&s3cr3t", "option number 2"),
        ("postgres://ann:s3cr3t@127.0.0.1/db?connect_timeout=soon", "whole number of seconds"),
        (
            "postgres://ann:s3cr3t@127.0.0.1/db?target_session_attrs=standby",
            "=standby` is not supported",
        ),
        (
            "postgres://ann:s3cr3t@127.0.0.1/db?sslrootcert=ca.pem",
            "cannot read the sslrootcert ca.pem",
        ),
        ("postgres://ann:s3cr3t@127.0.0.1/db?sslkey=me.key", "cannot read the sslkey me.key"),
        ("postgres://ann:s3cr3t@${DB_HOST}:${DB_PORT}/db", "placeholder"),
        ("mongodb://ann:s3cr3t@127.0.0.1/?compressors=zstd", "`compressors`. Remove it"),
        ("mongodb://ann:s3cr3t@127.0.0.1/?timeoutMS=900", "`timeoutMS`. Remove it, since"),
        ("mongodb://ann:s3cr3t@127.0.0.1/?tlsCAFile=ca.pem", "cannot read the tlsCAFile ca.pem"),
        ("\"postgres://ann:s3cr3t@127.0.0.1/db\"", "in quotes"),
        ("'memory'", "in quotes"),
        ("jdbc:postgresql://127.0.0.1/db?password=s3cr3t", "`jdbc:` stands before the scheme"),
        ("jdbc:sqlite:club.db", "`jdbc:` stands before the scheme"),
        ("DATABASE_URL=postgres://ann:s3cr3t@127.0.0.1/db", "`DATABASE_URL=` stands before"),
        ("psql 'postgres://ann:s3cr3t@127.0.0.1/db'", "`psql '` stands before"),
        ("PGPASSWORD=s3cr3t psql postgres://127.0.0.1/db", "something stands before"),
        ("postgresql+asyncpg://ann:s3cr3t@127.0.0.1/db", "write `postgresql://`"),
        ("sqlite3://club.db", "write `sqlite://`"),
        ("host=127.0.0.1 password=s3cr3t", "as keywords"),
        ("${DATABASE_URL}", "nothing has expanded"),
        ("postgres://ann:s3cr3t@127.0.0.1/db?sslmode=no-verify", "or `require`"),
        ("postgres://ann@127.0.0.1/db&password=s3cr3t", "must start with `?`"),
        ("postgres://ann:s3cr3t@:5432/db", "a port and no host"),
        ("Server=127.0.0.1;Password=s3cr3t;", "as keywords"),
        ("redis-cli --tls -u redis://:s3cr3t@127.0.0.1", "write `rediss://`"),
        ("mongodb://ann:s3cr3t@127.0.0.1/?authMechanism=DEFAULT", "remove `authMechanism"),
        ("sqlite://docs", "it is a folder"),
        ("club.db", "as in sqlite://club.db"),
        (&not_a_database, "not a database"),
    ] {
        let message = refusal(url);
        assert!(message.contains(cause), "{url}: {message}");
    }
}

pub fn another_programs_options_are_named_on_every_store() {
    for kind in Kind::ALL.into_iter().skip(1) {
        for (option, name) in
            [("channel_binding=require", "channel_binding"), ("pgbouncer=true", "pgbouncer")]
        {
            let message = refusal(
                &format!("{kind}://127.0.0.1/0?{option}")
                    .replace("sqlite://127.0.0.1/0", "sqlite://a.db"),
            );
            let has_advice = ["Remove it", "For TLS"].iter().any(|advice| message.contains(advice));
            assert!(message.contains(&format!("`{name}")) && has_advice, "{message}");
        }
    }
}

pub fn postgres_takes_libpqs_options_and_a_socket(rig: &Rig) {
    save(&*rig.open(), 1, tally(1));
    let options = "connect_timeout=30&target_session_attrs=read-write&channel_binding=prefer";
    assert_eq!(totals(&*rig.open_at(&format!("{}?{options}", rig.url()))), tally(1));
    let standby = format!("{}?{options}&options=-cdefault_transaction_read_only%3Don", rig.url());
    let stats = common::run(&["stats", "--store", &standby, "--namespace", &rig.namespace]);
    assert!(stats.stderr.contains("no host takes writes"), "{stats:?}");

    // A container shares no folder, so the socket is ours.
    let (folder, host) = (
        TempDir::new().unwrap(),
        checkmate_store_kit::Address::parse(rig.url()).unwrap().to_string(),
    );
    let url =
        format!("{}?host={}&port=5432", rig.url().replace(&host, ""), folder.path().display());
    let relay = block_on(async {
        let socket = UnixListener::bind(folder.path().join(".s.PGSQL.5432")).unwrap();
        vec![tokio::spawn(async move {
            while let Ok((mut client, _)) = socket.accept().await {
                let mut server = TcpStream::connect(&host).await.unwrap();
                tokio::spawn(async move {
                    tokio::io::copy_bidirectional(&mut client, &mut server).await
                });
            }
        })]
    });
    assert_eq!(totals(&*rig.open_at(&url)), tally(1));
    relay[0].abort();
}
