use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc;

use super::Priority::{Bulk, Interactive, Urgent};
use super::*;

fn pool(queue: usize) -> Pool {
    Pool::new(Some(NonZeroUsize::MIN), NonZeroUsize::new(queue).unwrap())
}

/// Occupies a thread until the returned sender is dropped.
fn occupy(pool: &Pool, priority: Priority) -> (mpsc::Sender<()>, impl Future + use<>) {
    let (release, released) = mpsc::channel();
    let (start, started) = mpsc::channel();
    let job = pool.run(priority, move |_| {
        start.send(()).unwrap();
        let _ = released.recv();
    });
    started.recv().unwrap();
    (release, job)
}

#[tokio::test]
async fn a_job_never_waits_for_those_of_a_lower_priority() {
    let pool = pool(4);
    let _solver = occupy(&pool, Bulk);
    let _next_solver = pool.run(Bulk, |_| ());
    assert_eq!(pool.run(Interactive, |_| "e4").await, Ok("e4"));

    let _engine = occupy(&pool, Interactive);
    assert_eq!(pool.run(Urgent, |_| "draw").await, Ok("draw"));
    assert_eq!(pool.waiting(), 1);
}

#[tokio::test]
async fn a_freed_thread_takes_the_highest_priority_first() {
    let pool = pool(4);
    let (release, _job) = occupy(&pool, Bulk);
    let _reserved = (occupy(&pool, Interactive), occupy(&pool, Urgent));

    let (done, order) = mpsc::channel();
    let jobs = [Bulk, Interactive, Urgent].map(|priority| {
        let done = done.clone();
        pool.run(priority, move |_| done.send(priority).unwrap())
    });
    drop(release);
    futures_util::future::try_join_all(jobs).await.unwrap();
    assert_eq!(order.try_iter().collect::<Vec<_>>(), [Urgent, Interactive, Bulk]);
}

#[tokio::test]
async fn a_full_queue_refuses_until_a_caller_leaves() {
    let pool = pool(1);
    let (release, _job) = occupy(&pool, Bulk);
    let waiting = pool.run(Bulk, |_| 1);
    assert_eq!(pool.run(Bulk, |_| 2).await, Err(PoolError::AtCapacity));
    assert_eq!(pool.run(Urgent, |_| 3).await, Ok(3));

    drop(waiting);
    let admitted = pool.run(Bulk, |_| 4);
    drop(release);
    assert_eq!(admitted.await, Ok(4));
}

#[tokio::test]
async fn a_panic_costs_one_job_and_no_thread() {
    let pool = pool(1);
    assert_eq!(pool.run(Bulk, |_| -> u8 { panic!("a bug") }).await, Err(PoolError::Panicked));
    assert_eq!(pool.run(Bulk, |_| 1).await, Ok(1));
}

#[tokio::test]
async fn a_job_whose_caller_has_gone_is_skipped() {
    static RAN: AtomicBool = AtomicBool::new(false);
    let pool = pool(4);
    let (release, _job) = occupy(&pool, Bulk);
    drop(pool.run(Bulk, |_| RAN.store(true, SeqCst)));
    drop(release);
    assert_eq!(pool.run(Bulk, |_| RAN.load(SeqCst)).await, Ok(false));
}

#[tokio::test]
async fn a_running_job_learns_that_its_caller_has_gone() {
    let pool = pool(1);
    let (start, started) = mpsc::channel();
    let endless = pool.run(Bulk, move |caller| {
        start.send(caller.is_gone()).unwrap();
        while !caller.is_gone() {
            thread::yield_now();
        }
    });
    assert_eq!(started.recv(), Ok(false));
    drop(endless);
    assert_eq!(pool.run(Bulk, |_| "free").await, Ok("free"));
}
