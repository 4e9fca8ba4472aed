//! What the process does on a signal.

use std::io;

#[cfg(unix)]
use tokio::signal::unix::{SignalKind, signal};

/// Makes a write past `ulimit -f` fail, as on a full disk, where it would end the process.
pub fn survive_file_size_limit() {
    // Without the handler, the limit is only as fatal as it is for any program.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Default::default());
}

/// Waits for a signal that asks the process to end, and gives its number. It listens from this call
/// on, so that a signal during the rest of start-up is not fatal.
///
/// SIGHUP is one if `is_hangup_final`. Otherwise it is left to whoever else listens, or ignored.
#[cfg(unix)]
pub fn stop_requested(is_hangup_final: bool) -> io::Result<impl Future<Output = i32>> {
    let kinds = [SignalKind::terminate(), SignalKind::interrupt(), SignalKind::hangup()];
    let [terminate, interrupt, hangup] = kinds.map(signal);
    let (mut terminate, mut interrupt, mut hangup) = (terminate?, interrupt?, hangup?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => kinds[0],
            _ = interrupt.recv() => kinds[1],
            _ = hangup.recv(), if is_hangup_final => kinds[2],
        }
        .as_raw_value()
    })
}

#[cfg(windows)]
pub fn stop_requested(_is_hangup_final: bool) -> io::Result<impl Future<Output = i32>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
        2
    })
}

/// Ends the process as `signal` would have, so that a shell's loop stops too.
pub fn end_by(signal: i32) -> ! {
    #[cfg(unix)]
    let _ = signal_hook::low_level::emulate_default_handler(signal);
    std::process::exit(128 + signal)
}
