use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc;

use super::Work::{Analysis, Batch};
use super::*;

fn pool(queue: usize) -> Pool {
    Pool::new(Some(NonZeroUsize::MIN), NonZeroUsize::new(queue).unwrap())
}

/// Occupies a thread until the returned sender is dropped.
fn occupy(pool: &Pool, kind: Work) -> (mpsc::Sender<()>, impl Future + use<>) {
    let (release, released) = mpsc::channel();
    let (start, started) = mpsc::channel();
    let job = pool.submit(kind, None, move |_| {
        start.send(()).unwrap();
        let _ = released.recv();
    });
    started.recv().unwrap();
    (release, job)
}

#[tokio::test]
async fn no_kind_of_work_waits_for_another() {
    for kind in Work::ALL {
        let pool = pool(4);
        let others = Work::ALL.into_iter().filter(|&other| other != kind);
        let _busy: Vec<_> =
            others.map(|other| (occupy(&pool, other), pool.submit(other, None, |_| ()))).collect();
        assert_eq!(pool.submit(kind, None, |_| "e4").await, Ok("e4"));
        assert_eq!(pool.waiting(), Work::ALL.len() - 1);
    }
}

#[tokio::test]
async fn a_deadline_bounds_the_wait_and_not_the_job() {
    let (pool, moment) = (pool(4), Some(Duration::from_millis(1)));
    let (release, released) = mpsc::channel::<()>();
    let (start, started) = mpsc::channel();
    let begun = pool.submit(Analysis, moment, move |_| (start.send(()), released.recv()).0);
    started.recv().unwrap();
    let behind = async {
        assert_eq!(pool.submit(Analysis, moment, |_| ()).await, Err(WorkError::AtCapacity));
        drop(release);
    };
    assert_eq!(tokio::join!(begun, behind).0, Ok(Ok(())));
}

#[tokio::test]
async fn a_full_queue_refuses_until_a_caller_leaves() {
    let pool = pool(1);
    let (release, _job) = occupy(&pool, Analysis);
    let waiting = pool.submit(Analysis, None, |_| 1);
    assert_eq!(pool.submit(Analysis, None, |_| 2).await, Err(WorkError::AtCapacity));
    assert_eq!(pool.submit(Batch, None, |_| 3).await, Ok(3));

    drop(waiting);
    let admitted = pool.submit(Analysis, None, |_| 4);
    drop(release);
    assert_eq!(admitted.await, Ok(4));
}

#[tokio::test]
async fn a_panic_costs_one_job_and_no_thread() {
    let pool = pool(1);
    assert_eq!(
        pool.submit(Analysis, None, |_| -> u8 { panic!("a bug") }).await,
        Err(WorkError::Panicked)
    );
    assert_eq!(pool.submit(Analysis, None, |_| 1).await, Ok(1));
}

#[tokio::test]
async fn a_job_whose_caller_has_gone_is_skipped() {
    static RAN: AtomicBool = AtomicBool::new(false);
    let pool = pool(4);
    let (release, _job) = occupy(&pool, Analysis);
    drop(pool.submit(Analysis, None, |_| RAN.store(true, SeqCst)));
    drop(release);
    assert_eq!(pool.submit(Analysis, None, |_| RAN.load(SeqCst)).await, Ok(false));
}

#[tokio::test]
async fn a_running_job_learns_that_its_caller_has_gone() {
    let pool = pool(1);
    let (start, started) = mpsc::channel();
    let endless = pool.submit(Analysis, None, move |is_cancelled| {
        start.send(is_cancelled()).unwrap();
        while !is_cancelled() {
            std::thread::yield_now();
        }
    });
    assert_eq!(started.recv(), Ok(false));
    drop(endless);
    assert_eq!(pool.submit(Analysis, None, |_| "free").await, Ok("free"));
}
