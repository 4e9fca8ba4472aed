//! Keeps the record on disk in step with what the store has not confirmed.

use std::io;
use std::sync::Arc;

use checkmate_ports::outbound::held_counts::HeldCounts;

use super::queue::Queue;
use super::running::Running;

pub(super) struct OnDisk {
    record: Arc<dyn HeldCounts>,
    /// The last place of the running totals in the record, while it has any.
    running: Option<u64>,
    /// Likewise of the queue.
    queued: Option<u64>,
    has_warned: bool,
}

impl OnDisk {
    /// Queues what earlier processes left in `record`.
    pub fn new(record: Arc<dyn HeldCounts>, queue: &mut Queue) -> Self {
        record.left_over().into_iter().for_each(|writer| queue.add(writer));
        let queued = Some(queue.last_place()).filter(|&place| place > 0);
        Self { record, running: None, queued, has_warned: false }
    }

    /// Says whether the record now has all that is unconfirmed.
    pub fn keep(&mut self, running: &Running, queue: &Queue) -> bool {
        let kept = self.keep_running(running).and(self.keep_queue(queue));
        if let (Err(error), false) = (&kept, self.has_warned) {
            tracing::warn!(%error, "cannot keep the held counts on disk");
        }
        self.has_warned = kept.is_err();
        kept.is_ok()
    }

    fn keep_running(&mut self, running: &Running) -> io::Result<()> {
        let last = running.unconfirmed().last().map(|snapshot| snapshot.place);
        if last != self.running {
            self.record.keep(&Vec::from_iter(running.unconfirmed().filter_map(|it| it.writer)))?;
            self.running = last;
        }
        Ok(())
    }

    fn keep_queue(&mut self, queue: &Queue) -> io::Result<()> {
        let new = Vec::from_iter(queue.after(self.queued.unwrap_or(0)));
        if !new.is_empty() {
            self.record.add(&new)?;
            self.queued = Some(queue.last_place());
        }
        Ok(())
    }

    /// Forgets what the store now has. Whatever stays is only stored again.
    pub fn tidy(&mut self, running: &Running, queue: &Queue) {
        if self.running.take_if(|place| *place <= running.stored.place).is_some() {
            let _ = self.record.keep(&[]);
        }
        if self.queued.take_if(|place| *place <= queue.stored).is_some() {
            self.record.clear_added();
        }
    }
}
