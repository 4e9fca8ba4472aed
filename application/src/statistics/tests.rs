//! The timing of outages, on Tokio's paused clock. The real databases have their own suite.

use std::collections::{BTreeMap, HashMap};
use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;

use checkmate_domain::tally::Counter::{Queen, WhiteWins};
use checkmate_ports::inbound::detector::Counting::{EachTime, Never, Once};
use checkmate_ports::inbound::detector::Fingerprint;
use checkmate_ports::outbound::statistics::{MOST_WRITERS, WriterId, WriterRecord};
use futures_util::FutureExt;
use futures_util::future::join_all;
use tokio::time::{Instant, sleep};

use super::queue::MOST_REQUESTS;
use super::*;

const ROUND_TRIP: Duration = Duration::from_millis(5);

#[derive(Clone, Copy, Default, PartialEq)]
enum Mood {
    #[default]
    Well,
    Immediate,
    Down,
    Frozen,
    LosesReplies,
    ReadOnly,
    Panics,
}

#[derive(Default)]
struct MoodyStore {
    mood: Mutex<Mood>,
    writers: Mutex<HashMap<WriterId, Tally>>,
    days: Mutex<HashMap<WriterId, Day>>,
    saves: AtomicUsize,
}

impl MoodyStore {
    fn set(&self, mood: Mood) {
        *self.mood.lock().unwrap() = mood;
    }

    fn sum(&self) -> Tally {
        let mut sum = Tally::default();
        self.writers.lock().unwrap().values().for_each(|totals| sum += *totals);
        sum
    }

    async fn reach(&self) -> StoreResult<Mood> {
        let mood = *self.mood.lock().unwrap();
        match mood {
            Mood::Immediate => {}
            Mood::Panics => panic!("a driver's bug"),
            Mood::Frozen => sleep(Duration::from_secs(4)).await,
            _ => sleep(ROUND_TRIP).await,
        }
        if matches!(mood, Mood::Down | Mood::Frozen) { Err(refused()) } else { Ok(mood) }
    }
}

fn refused() -> StoreError {
    StoreError::Unavailable("connection refused".to_owned())
}

#[async_trait]
impl StatisticsStore for MoodyStore {
    fn name(&self) -> &'static str {
        "moody"
    }

    async fn save(&self, writers: &[WriterRecord]) -> StoreResult<()> {
        assert!(writers.len() <= MOST_WRITERS && writers.is_sorted_by(|a, b| a.id < b.id));
        self.saves.fetch_add(1, SeqCst);
        let mood = self.reach().await?;
        for WriterRecord { id, day, totals } in writers.iter().filter(|_| mood != Mood::ReadOnly) {
            if Some(*self.days.lock().unwrap().entry(*id).or_insert(day.unwrap())) == *day {
                let mut writers = self.writers.lock().unwrap();
                let saved = writers.entry(*id).or_default();
                *saved += totals.since(saved);
            }
        }
        if matches!(mood, Mood::ReadOnly | Mood::LosesReplies) { Err(refused()) } else { Ok(()) }
    }

    async fn saved(&self, writer: WriterId) -> StoreResult<Tally> {
        self.reach().await?;
        Ok(self.writers.lock().unwrap().get(&writer).copied().unwrap_or_default())
    }

    async fn totals(&self) -> StoreResult<Tally> {
        self.reach().await.map(|_| self.sum())
    }

    async fn ping(&self) -> StoreResult<()> {
        self.save(&[]).await
    }

    async fn days(&self, _: DayRange) -> StoreResult<Vec<(Day, Tally)>> {
        let mut days = BTreeMap::<_, Tally>::new();
        for (writer, totals) in &*self.writers.lock().unwrap() {
            *days.entry(self.days.lock().unwrap()[writer]).or_default() += *totals;
        }
        Ok(days.into_iter().collect())
    }
}

/// A clock that runs `speed` times as fast as Tokio's.
struct Clock {
    start: Instant,
    speed: i64,
}

fn clock(speed: i64) -> Arc<Clock> {
    Arc::new(Clock { start: Instant::now(), speed })
}

#[async_trait]
impl Time for Clock {
    fn now_ms(&self) -> i64 {
        self.start.elapsed().as_millis() as i64 * self.speed
    }

    async fn sleep_until(&self, _: i64) {
        unreachable!("the statistics set no alarm")
    }
}

fn service(mood: Mood) -> (Arc<MoodyStore>, StatisticsService) {
    let store = Arc::new(MoodyStore::default());
    store.set(mood);
    (Arc::clone(&store), StatisticsService::new(store, clock(1), None))
}

fn mates(count: u64) -> Tally {
    let mut tally = Tally::default();
    tally[WhiteWins] = count;
    tally[Queen] = count;
    tally
}

#[tokio::test(start_paused = true)]
async fn boards_that_arrive_during_a_write_share_the_next() {
    let (store, statistics) = service(Mood::Well);
    let mate = mates(1);
    let receipts = join_all((0..500).map(|_| statistics.record(&mate, EachTime))).await;
    assert!(receipts.iter().all(|&receipt| receipt == Receipt::Stored));
    assert_eq!((store.sum(), store.saves.load(SeqCst)), (mates(500), 2));
}

#[tokio::test]
async fn a_store_that_answers_at_once_costs_no_wait() {
    let (_, statistics) = service(Mood::Immediate);
    assert_eq!(statistics.record(&mates(1), EachTime).now_or_never(), Some(Receipt::Stored));
}

#[tokio::test(start_paused = true)]
async fn a_frozen_store_delays_one_verdict_by_under_a_second_and_the_rest_not_at_all() {
    let (store, statistics) = service(Mood::Frozen);
    let started = Instant::now();
    assert_eq!(statistics.record(&mates(1), EachTime).await, Receipt::Held);
    assert!(started.elapsed() < Duration::from_secs(1));

    for _ in 0..999 {
        assert_eq!(statistics.record(&mates(1), EachTime).now_or_never(), Some(Receipt::Held));
        sleep(Duration::from_millis(20)).await;
    }
    assert!(statistics.check().await.is_err() && statistics.totals().await.is_err());
    let activity = Activity { counted: mates(1000), held: mates(1000), store_up: false };
    assert_eq!(statistics.activity(), activity);
    assert!(store.saves.load(SeqCst) < 10);

    store.set(Mood::Well);
    sleep(Duration::from_secs(6)).await;
    assert_eq!(store.sum(), mates(1000));
    assert_eq!(statistics.record(&mates(1), EachTime).await, Receipt::Stored);
    assert!(statistics.activity().store_up);
}

#[tokio::test(start_paused = true)]
async fn the_first_read_after_an_outage_has_what_was_held() {
    let (store, statistics) = service(Mood::Down);
    assert_eq!(statistics.record(&mates(3), EachTime).await, Receipt::Held);
    sleep(Duration::from_secs(30)).await;
    store.set(Mood::Well);
    assert_eq!(statistics.totals().await, Ok(mates(3)));
}

#[tokio::test(start_paused = true)]
async fn a_store_that_refuses_writes_is_not_ready() {
    let (_, statistics) = service(Mood::ReadOnly);
    assert_eq!(statistics.check().await, Err(refused()));
    assert_eq!(statistics.record(&mates(1), EachTime).await, Receipt::Held);
    assert_eq!(statistics.check().await, Err(refused()));
}

#[tokio::test(start_paused = true)]
async fn writing_goes_on_after_a_driver_panics() {
    let (store, statistics) = service(Mood::Panics);
    assert_eq!(statistics.record(&mates(1), EachTime).await, Receipt::Held);
    store.set(Mood::Well);
    assert_eq!(statistics.totals().await, Ok(mates(1)));
}

#[tokio::test(start_paused = true)]
async fn a_board_counts_even_if_its_client_hangs_up() {
    let (store, statistics) = service(Mood::Well);
    assert_eq!(statistics.record(&mates(1), EachTime).now_or_never(), None);
    assert_eq!(statistics.flush().await, Ok(()));
    assert_eq!(store.sum(), mates(1));
}

#[tokio::test(start_paused = true)]
async fn a_failed_flush_names_exactly_what_was_not_stored() {
    let (store, statistics) = service(Mood::Well);
    statistics.record(&mates(5), EachTime).await;
    store.set(Mood::Down);
    statistics.record(&mates(2), EachTime).await;
    assert_eq!(
        statistics.flush().await.unwrap_err().to_string(),
        "the store did not confirm the counts of 2 boards (white=2 queen=2): connection refused"
    );
}

#[tokio::test(start_paused = true)]
async fn several_servers_count_each_board_once_through_any_run_of_faults() {
    use Mood::{Down, Frozen, Immediate, LosesReplies, ReadOnly, Well};
    for seed in 0..50 {
        let mut random = fastrand::Rng::with_seed(seed);
        let (store, first) = service(Well);
        let servers = [first, StatisticsService::new(store.clone(), clock(1), None)];
        for board in 1..=200 {
            if random.u8(..10) == 0 {
                store.set(
                    random.choice([Well, Immediate, Down, Frozen, LosesReplies, ReadOnly]).unwrap(),
                );
            }
            let server = &servers[random.usize(..2)];
            if server.record(&mates(1), EachTime).await == Receipt::Stored {
                let own = server.activity().counted;
                assert!(store.writers.lock().unwrap().values().any(|totals| *totals == own));
            }
            assert!(store.sum().boards() <= board, "seed {seed}");
            sleep(Duration::from_millis(random.u64(..300))).await;
        }
        store.set(Well);
        for server in &servers {
            server.flush().await.unwrap();
        }
        assert_eq!(store.sum(), mates(200), "seed {seed}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_read_has_what_was_held_behind_the_write_that_ended_an_outage() {
    let (store, statistics) = service(Mood::Down);
    assert_eq!(statistics.record(&mates(1), EachTime).await, Receipt::Held);
    store.set(Mood::Well);
    while store.saves.load(SeqCst) < 2 {
        sleep(Duration::from_millis(1)).await;
    }
    assert_eq!(statistics.record(&mates(2), EachTime).await, Receipt::Held);
    store.set(Mood::Frozen);
    while store.sum() != mates(1) {
        sleep(Duration::from_millis(1)).await;
    }
    store.set(Mood::Immediate);
    assert!(statistics.totals().await.is_err());
    sleep(Duration::from_secs(3)).await;
    assert_eq!(statistics.totals().await, Ok(mates(3)));
}

#[tokio::test(start_paused = true)]
async fn each_board_counts_on_the_day_that_it_was_judged_through_any_run_of_faults() {
    use Mood::{Down, Frozen, Immediate, LosesReplies, Well};
    for seed in 0..50 {
        let mut random = fastrand::Rng::with_seed(seed);
        // A day passes in ten seconds.
        let (store, clock) = (Arc::new(MoodyStore::default()), clock(8640));
        let statistics = StatisticsService::new(store.clone(), clock.clone(), None);
        let mut expected = BTreeMap::<_, Tally>::new();
        for board in 1..=200 {
            if random.u8(..20) == 0 {
                store.set(random.choice([Well, Immediate, Down, Frozen, LosesReplies]).unwrap());
            }
            *expected.entry(Day::at(clock.now_ms())).or_default() += mates(1);
            if statistics.record(&mates(1), EachTime).await == Receipt::Stored {
                assert_eq!(store.sum(), mates(board), "seed {seed}");
            }
            sleep(Duration::from_millis(random.u64(..2000))).await;
        }
        store.set(Well);
        statistics.flush().await.unwrap();
        assert_eq!(statistics.days(DayRange::ALL).await, Ok(Vec::from_iter(expected)));
    }
}

#[tokio::test(start_paused = true)]
async fn a_restore_to_an_earlier_day_is_made_good_by_a_busy_server() {
    let store = Arc::new(MoodyStore::default());
    let statistics = StatisticsService::new(store.clone(), clock(86_400), None);
    let mut backup = HashMap::new();
    for day in 0..4 {
        statistics.record(&mates(1), EachTime).await;
        if day == 0 {
            backup = store.writers.lock().unwrap().clone();
        }
        sleep(Duration::from_secs(1)).await;
    }
    statistics.record(&mates(1), EachTime).await;
    *store.writers.lock().unwrap() = backup;
    statistics.record(&mates(1), EachTime).await;
    assert_eq!(store.sum(), mates(3));

    statistics.check().await.unwrap();
    assert_eq!(store.sum(), mates(6));
}

/// A record that a test can hand to the next process.
#[derive(Default)]
struct Disk {
    running: Mutex<Vec<WriterRecord>>,
    added: Mutex<Vec<WriterRecord>>,
}

impl HeldCounts for Disk {
    fn left_over(&self) -> Vec<WriterRecord> {
        let mut added = self.added.lock().unwrap();
        added.append(&mut self.running.lock().unwrap());
        added.clone()
    }

    fn keep(&self, writers: &[WriterRecord]) -> std::io::Result<()> {
        *self.running.lock().unwrap() = writers.into();
        Ok(())
    }

    fn add(&self, writers: &[WriterRecord]) -> std::io::Result<()> {
        self.added.lock().unwrap().extend(writers);
        Ok(())
    }

    fn clear_added(&self) {
        self.added.lock().unwrap().clear();
    }
}

#[test]
fn a_request_that_is_repeated_until_it_is_answered_counts_once_through_faults_and_kills() {
    use Mood::{Down, Frozen, Immediate, LosesReplies, Well};
    for seed in 0..30 {
        let mut random = fastrand::Rng::with_seed(seed);
        let (store, disk) = (Arc::new(MoodyStore::default()), Arc::new(Disk::default()));
        let (mut request, mut unkeyed) = (0, 0);
        for life in (0..5).rev() {
            // Dropping the runtime ends the write loops, as a kill would.
            let runtime = tokio::runtime::Builder::new_current_thread()
                .enable_time()
                .start_paused(true)
                .build();
            runtime.unwrap().block_on(async {
                // A day passes in ten seconds, and a repeat may come on another.
                let server = StatisticsService::new(store.clone(), clock(8640), Some(disk.clone()));
                let other = StatisticsService::new(store.clone(), clock(8640), None);
                for _ in 0..60 {
                    if random.u8(..10) == 0 {
                        store.set(
                            random.choice([Well, Immediate, Down, Frozen, LosesReplies]).unwrap(),
                        );
                    }
                    let (mate, once) = (mates(1), Once(Fingerprint(request)));
                    match random.u8(..5) {
                        0 => drop(server.record(&mate, once).now_or_never()),
                        1 => drop(other.record(&mate, once).await),
                        2 => {
                            unkeyed +=
                                u64::from(server.record(&mate, EachTime).await != Receipt::NoRoom)
                        }
                        _ => {
                            request +=
                                u128::from(server.record(&mate, once).await != Receipt::NoRoom)
                        }
                    }
                    sleep(Duration::from_millis(random.u64(..1000))).await;
                }
                if life == 0 {
                    store.set(Well);
                    server.record(&mates(1), Once(Fingerprint(request))).await;
                    server.flush().await.unwrap();
                }
            });
        }
        assert_eq!(store.sum(), mates(request as u64 + 1 + unkeyed), "seed {seed}");
        assert_eq!(disk.left_over(), [], "seed {seed}");
    }
}

#[tokio::test(start_paused = true)]
async fn requests_share_writes_and_an_outage_holds_only_so_many() {
    let (store, statistics) = service(Mood::Down);
    let record = async |request| statistics.record(&mates(1), Once(Fingerprint(request))).await;
    for request in 0..MOST_REQUESTS as u128 {
        assert_eq!(record(request).await, Receipt::Held);
    }
    assert_eq!([record(1 << 100).await, record(7).await], [Receipt::NoRoom, Receipt::Held]);
    assert_eq!(statistics.record(&mates(1), EachTime).await, Receipt::Held);
    assert_eq!(statistics.record(&mates(1), Never).await, Receipt::NotCounted);

    store.set(Mood::Well);
    statistics.flush().await.unwrap();
    assert_eq!(store.sum(), mates(MOST_REQUESTS as u64 + 1));
    assert!(store.saves.load(SeqCst) < MOST_REQUESTS / 200);
}

#[tokio::test(start_paused = true)]
async fn requests_that_a_restore_took_are_stored_again_while_new_ones_come() {
    let (store, statistics) = service(Mood::Well);
    let record = async |request| statistics.record(&mates(1), Once(Fingerprint(request))).await;
    record(1).await;
    let backup = store.writers.lock().unwrap().clone();
    record(2).await;
    statistics.check().await.unwrap();
    *store.writers.lock().unwrap() = backup;
    record(3).await;
    statistics.check().await.unwrap();
    assert_eq!(store.sum(), mates(3));
}

#[tokio::test(start_paused = true)]
async fn checks_that_arrive_during_one_share_the_next() {
    let (store, statistics) = service(Mood::Well);
    assert!(join_all((0..100).map(|_| statistics.check())).await.iter().all(Result::is_ok));
    assert_eq!(store.saves.load(SeqCst), 2);
}

#[tokio::test(start_paused = true)]
async fn requests_that_a_failover_lost_since_the_last_check_are_stored_again() {
    let (store, statistics) = service(Mood::Well);
    let record = async |request| statistics.record(&mates(1), Once(Fingerprint(request))).await;
    record(1).await;
    statistics.check().await.unwrap();
    let replica = store.writers.lock().unwrap().clone();
    record(2).await;
    sleep(Duration::from_secs(1)).await;
    *store.writers.lock().unwrap() = replica;
    record(3).await;
    statistics.check().await.unwrap();
    assert_eq!(store.sum(), mates(3));
}
