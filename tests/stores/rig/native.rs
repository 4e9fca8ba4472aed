//! A server run by `scripts/databases`, with a port and data of its own.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

use super::Kind;

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/databases");

pub struct Native {
    kind: Kind,
    folder: TempDir,
    /// Stops the server when its input closes, which also happens if the suite is killed.
    guard: Child,
}

impl Native {
    pub fn start(kind: Kind) -> Self {
        let folder = TempDir::new().unwrap();
        // Under root, PostgreSQL runs as another user.
        fs::set_permissions(folder.path(), Permissions::from_mode(0o755)).unwrap();
        let guard = Command::new("sh")
            .args(["-c", r#"read -r _; "$0" stop "$1"; rm -rf "$CHECKMATE_DATABASES""#])
            .args([SCRIPT, &kind.to_string()])
            .env("CHECKMATE_DATABASES", folder.path())
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()
            .unwrap();
        let native = Self { kind, folder, guard };
        native.run("start");
        native
    }

    pub fn run(&self, command: &str) -> String {
        let output = Command::new(SCRIPT)
            .args([command, &self.kind.to_string()])
            .env("CHECKMATE_DATABASES", self.folder.path())
            .output()
            .unwrap();
        let complaint = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.success(),
            "without Docker, scripts/databases {command} failed:\n{complaint}"
        );
        String::from_utf8(output.stdout).unwrap().trim().into()
    }
}

impl Drop for Native {
    fn drop(&mut self) {
        // Waiting closes its input first.
        let _ = self.guard.wait();
    }
}
