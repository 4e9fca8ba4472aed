//! Runs the real binary as a user would: as a command, or as a server on a free port.

#![allow(dead_code, reason = "each test binary uses its own part of this")]

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::{NamedTempFile, TempDir};
use ureq::http::{HeaderMap, Request};

/// How long anything may take. Generous, because the machine may be busy.
pub const PATIENCE: Duration = Duration::from_secs(60);
pub const BINARY: &str = env!("CARGO_BIN_EXE_checkmate");

/// The binary, run in the project's root and untouched by the developer's own settings and data.
pub fn checkmate() -> Command {
    isolated(BINARY)
}

pub fn isolated(program: &str) -> Command {
    let mut command = Command::new(program);
    command.current_dir(env!("CARGO_MANIFEST_DIR")).env_remove("CLICOLOR_FORCE");
    command.env("XDG_DATA_HOME", concat!(env!("CARGO_TARGET_TMPDIR"), "/data"));
    command.env("XDG_CACHE_HOME", concat!(env!("CARGO_TARGET_TMPDIR"), "/cache"));
    for (name, _) in std::env::vars_os() {
        if name.to_string_lossy().starts_with("CHECKMATE_") {
            command.env_remove(name);
        }
    }
    command
}

/// What a finished command left.
#[derive(Debug)]
pub struct Finished {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Finished {
    /// Each line of standard output, as JSON.
    pub fn json_lines(&self) -> Vec<Value> {
        self.stdout.lines().map(json).collect()
    }
}

/// Runs `checkmate ARGS` with nothing on standard input.
pub fn run(args: &[&str]) -> Finished {
    run_with_input(args, "")
}

pub fn run_with_input(args: &[&str], input: impl AsRef<[u8]>) -> Finished {
    finish(checkmate().args(args), input.as_ref())
}

pub fn finish(command: &mut Command, input: &[u8]) -> Finished {
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = thread::scope(|scope| {
        // The command may end without reading it all.
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    Finished {
        code: output.status.code().expect("the command was killed by a signal"),
        stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
        stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
    }
}

/// Asks until `answer` gives something, and fails the test after [`PATIENCE`].
#[track_caller]
pub fn eventually<T>(what: &str, mut answer: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        if let Some(answer) = answer() {
            return answer;
        }
        assert!(Instant::now() < deadline, "gave up waiting until {what}");
        thread::sleep(Duration::from_millis(20));
    }
}

/// A temporary file that holds `contents`.
pub fn file_with(contents: impl AsRef<[u8]>) -> NamedTempFile {
    let mut file = NamedTempFile::new().unwrap();
    file.write_all(contents.as_ref()).unwrap();
    file
}

fn json(text: &str) -> Value {
    serde_json::from_str(text).unwrap_or_else(|error| panic!("{error} in {text:?}"))
}

/// A response, read to its end.
#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
}

impl Reply {
    pub fn json(&self) -> Value {
        json(&self.text)
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name).map(|value| value.to_str().unwrap())
    }

    /// The body, which must come with this status.
    #[track_caller]
    pub fn expect(&self, status: u16) -> Value {
        assert_eq!(self.status, status, "{}", self.text);
        self.json()
    }

    /// The body, which must be a whole problem with this status and code.
    #[track_caller]
    pub fn problem(&self, status: u16, code: &str) -> Value {
        let problem = self.expect(status);
        assert_eq!(self.header("content-type"), Some("application/problem+json"));
        assert_eq!(
            (&problem["status"], &problem["code"]),
            (&status.into(), &code.into()),
            "{problem}"
        );
        assert_eq!(problem["type"], format!("/problems/{code}"));
        assert!(problem["title"].is_string() && problem["detail"].is_string(), "{problem}");
        problem
    }
}

/// A running `checkmate serve`, killed when dropped. A failing test prints its log.
pub struct Server {
    /// As `127.0.0.1:PORT`.
    pub address: String,
    /// Its `XDG_DATA_HOME`, and so the place of its default store.
    pub data: TempDir,
    command: Command,
    child: Child,
    log: Arc<Mutex<String>>,
    log_reader: Option<JoinHandle<()>>,
    agent: ureq::Agent,
    config: Option<NamedTempFile>,
}

impl Server {
    /// Starts `checkmate serve ARGS`, and waits until it listens.
    pub fn start(args: &[&str]) -> Self {
        Self::with_env(args, &[])
    }

    pub fn with_env(args: &[&str], env: &[(&str, &str)]) -> Self {
        let mut command = checkmate();
        command.arg("serve").args(args).envs(env.iter().copied());
        Self::spawn(command)
    }

    /// Starts it with `toml` as its file of settings.
    pub fn with_config(args: &[&str], toml: &str) -> Self {
        let file = file_with(toml);
        let mut server =
            Self::with_env(args, &[("CHECKMATE_CONFIG", file.path().to_str().unwrap())]);
        server.config = Some(file);
        server
    }

    /// Starts any command that becomes a server.
    pub fn spawn(mut command: Command) -> Self {
        let data = TempDir::new().unwrap();
        command.env("CHECKMATE_LISTEN", "127.0.0.1:0").env("XDG_DATA_HOME", data.path());
        command.stdin(Stdio::null()).stderr(Stdio::piped());
        let agent = ureq::Agent::config_builder()
            .http_status_as_error(false)
            .proxy(None)
            .max_idle_connections(0)
            .timeout_global(Some(PATIENCE));
        let mut server = Self {
            address: String::new(),
            data,
            child: command.spawn().unwrap(),
            command,
            log: Arc::default(),
            log_reader: None,
            agent: agent.build().into(),
            config: None,
        };
        server.await_listening();
        server
    }

    /// Kills it if it still runs, and starts it again with a new log, on a new port.
    pub fn restart(&mut self) {
        self.kill();
        self.child = self.command.spawn().unwrap();
        self.await_listening();
    }

    fn await_listening(&mut self) {
        self.log = Arc::default();
        let (log, stderr) = (Arc::clone(&self.log), self.child.stderr.take().unwrap());
        self.log_reader = Some(thread::spawn(move || {
            for line in BufReader::new(stderr).lines().map_while(Result::ok) {
                log.lock().unwrap().push_str(&(line + "\n"));
            }
        }));
        self.address = eventually("the server listens", || {
            assert!(self.is_running(), "the server ended at its start");
            let log = self.log();
            Some(log.split_once("listening on http://")?.1.split(['"', '\n']).next()?.to_owned())
        });
    }

    pub fn url(&self, path: &str) -> String {
        format!("http://{}{path}", self.address)
    }

    pub fn get(&self, path: &str) -> Reply {
        self.send("GET", path, &[], "")
    }

    /// Posts as `curl --data-binary` does, which calls any body a form.
    pub fn post(&self, path: &str, body: impl AsRef<[u8]>) -> Reply {
        self.send("POST", path, &[("content-type", "application/x-www-form-urlencoded")], body)
    }

    /// Posts with a player's token.
    pub fn post_as(&self, token: &str, path: &str, body: impl AsRef<[u8]>) -> Reply {
        self.send("POST", path, &[("authorization", &format!("Bearer {token}"))], body)
    }

    pub fn send(
        &self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: impl AsRef<[u8]>,
    ) -> Reply {
        let mut request = Request::builder().method(method).uri(self.url(path));
        for (name, value) in headers {
            request = request.header(*name, *value);
        }
        let response = match body.as_ref() {
            [] if method != "POST" => self.agent.run(request.body(()).unwrap()),
            body => self.agent.run(request.body(body).unwrap()),
        };
        let (head, body) =
            response.unwrap_or_else(|error| panic!("{method} {path}: {error}")).into_parts();
        let mut text = String::new();
        body.into_reader().read_to_string(&mut text).unwrap();
        Reply { status: head.status.as_u16(), headers: head.headers, text }
    }

    /// A bare connection, for streams and for what no client library would send.
    pub fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream
    }

    /// The value of one series of `/metrics`, named with its labels.
    pub fn metric(&self, series: &str) -> Option<f64> {
        let page = self.get("/metrics").text;
        page.lines().find_map(|line| line.strip_prefix(series)?.strip_prefix(' ')?.parse().ok())
    }

    /// Everything logged so far.
    pub fn log(&self) -> String {
        self.log.lock().unwrap().clone()
    }

    /// The first line of the log that holds `text`, once there is one.
    #[track_caller]
    pub fn await_log(&self, text: &str) -> String {
        eventually(&format!("the log says {text:?}"), || {
            self.log().lines().find(|line| line.contains(text)).map(str::to_owned)
        })
    }

    pub fn pid(&self) -> u32 {
        self.child.id()
    }

    pub fn is_running(&mut self) -> bool {
        self.child.try_wait().unwrap().is_none()
    }

    /// Sends a signal by name, such as `TERM` or `STOP`.
    pub fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.pid());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    /// Waits for it to end, and for the last of its log.
    pub fn wait(&mut self) -> ExitStatus {
        let status = eventually("the server ends", || self.child.try_wait().unwrap());
        if let Some(reader) = self.log_reader.take() {
            reader.join().unwrap();
        }
        status
    }

    /// Stops it gracefully, with SIGTERM.
    pub fn stop(&mut self) -> ExitStatus {
        self.signal("TERM");
        self.wait()
    }

    /// `kill -9`.
    pub fn kill(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
        if thread::panicking() {
            eprintln!("the server's log:\n{}", self.log());
        }
    }
}

/// A later release may add fields.
pub fn assert_holds(found: &Value, expected: &Value) {
    match expected {
        Value::Object(fields) => {
            fields.iter().for_each(|(name, it)| assert_holds(&found[name], it))
        }
        Value::Array(items) => {
            assert_eq!(found.as_array().map(Vec::len), Some(items.len()), "{found}");
            items.iter().enumerate().for_each(|(index, it)| assert_holds(&found[index], it));
        }
        _ => assert_eq!(found, expected),
    }
}

/// A game less the moment at which its clock was read.
pub fn timeless(mut game: Value) -> Value {
    if let Some(clock) = game["clock"].as_object_mut() {
        clock.remove("as_of");
    }
    game
}

/// A game as a release served it, less its warning that the clock looked like minutes. That was
/// never stored, and such a clock now needs its units.
pub fn as_stored(mut game: Value) -> Value {
    if let Some(warnings) = game["warnings"].as_array_mut() {
        warnings.retain(|warning| warning["code"] != "short_time_control");
    }
    timeless(game)
}
