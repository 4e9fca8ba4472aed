//! Several processes on one store, whose calls interleave and fail at random.

use std::collections::{BTreeMap, HashMap};
use std::sync::Mutex;

use checkmate_domain::tally::Counter;
use checkmate_ports::outbound::StoreError;
use futures_util::future::{join, join_all};

use super::*;

#[derive(Default)]
struct Records {
    summary: Summary,
    written: HashMap<WriterId, Tally>,
    summed: HashMap<WriterId, WriterRecord>,
    days: BTreeMap<Day, Tally>,
    /// Fails one call in so many.
    faults: Option<u8>,
    replacements: usize,
}

struct Store(Mutex<(Records, fastrand::Rng)>);

impl Store {
    fn new(seed: u64, faults: Option<u8>) -> Self {
        Self((Records { faults, ..Records::default() }, fastrand::Rng::with_seed(seed)).into())
    }

    /// The request or its answer may be lost.
    async fn call<T>(&self, work: impl FnOnce(&mut Records) -> T) -> StoreResult<T> {
        let travel = async || {
            let (delay, is_lost) = {
                let (records, random) = &mut *self.0.lock().unwrap();
                (random.u64(..4), records.faults.is_some_and(|faults| random.u8(..faults) == 0))
            };
            tokio::time::sleep(Duration::from_millis(delay)).await;
            if is_lost { Err(StoreError::Unavailable("lost".into())) } else { Ok(()) }
        };
        travel().await?;
        let answer = work(&mut self.0.lock().unwrap().0);
        travel().await.map(|()| answer)
    }
}

fn raise(kept: &mut Tally, totals: &Tally) {
    *kept += totals.since(kept);
}

#[async_trait]
impl SumRecords for Store {
    async fn summary(&self) -> StoreResult<Summary> {
        let summary = self.call(|records| records.summary.clone()).await?;
        Summary::read(
            summary.version,
            summary.totals,
            |place, _| Ok(summary.lists()[place].clone()),
        )
    }

    async fn replace_summary(&self, version: i64, next: &Summary) -> StoreResult<bool> {
        self.call(|records| {
            records.replacements += 1;
            (records.summary.version == version).then(|| records.summary = next.clone()).is_some()
        })
        .await
    }

    async fn raise_summed(
        &self,
        writers: &[WriterRecord],
        days: &[(Day, Tally)],
    ) -> StoreResult<()> {
        for writer in writers {
            self.call(|it| {
                raise(&mut it.summed.entry(writer.id).or_insert(*writer).totals, &writer.totals)
            })
            .await?;
            self.raise_writer(writer).await?;
        }
        self.call(|it| {
            days.iter().for_each(|(day, sum)| raise(it.days.entry(*day).or_default(), sum))
        })
        .await
    }

    async fn raise_writer(&self, writer: &WriterRecord) -> StoreResult<bool> {
        self.call(|it| raise(it.written.entry(writer.id).or_default(), &writer.totals))
            .await
            .map(|()| true)
    }

    async fn summed(&self, ids: &[WriterId]) -> StoreResult<Vec<WriterRecord>> {
        self.call(|it| ids.iter().filter_map(|id| it.summed.get(id).copied()).collect()).await
    }

    async fn written(&self, writers: &[WriterRecord]) -> StoreResult<Vec<Tally>> {
        let written = |it: &Records, id| it.written.get(&id).copied().unwrap_or_default();
        self.call(|it| writers.iter().map(|writer| written(it, writer.id)).collect()).await
    }

    async fn day_sums(&self, range: DayRange) -> StoreResult<Vec<(Day, Tally)>> {
        self.call(|it| it.days.clone().into_iter().filter(|it| range.contains(it.0)).collect())
            .await
    }
}

fn writer(id: WriterId, days_ago: i64, boards: u64) -> WriterRecord {
    let mut totals = Tally::default();
    totals[Counter::WhiteWins] = boards;
    WriterRecord { id, day: Some(Day::at(deadline::now_ms() - days_ago * DAY_MS)), totals }
}

async fn boards(store: &Store) -> StoreResult<[u64; 2]> {
    let by_day = days(store, DayRange::ALL).await?.iter().map(|(_, sum)| sum.boards()).sum();
    Ok([totals(store).await?.boards(), by_day])
}

#[tokio::test(start_paused = true)]
async fn every_read_has_all_that_was_confirmed_and_nothing_twice() {
    for seed in 0..40 {
        let store = Store::new(seed, Some(40));
        let (sent, confirmed) = (Mutex::new(HashMap::new()), Mutex::new(HashMap::new()));
        let sum = |writers: &Mutex<HashMap<_, u64>>| writers.lock().unwrap().values().sum::<u64>();
        let process = async |number: u64| {
            let (mut random, mut sums) =
                (fastrand::Rng::with_seed(seed * 8 + number), Sums::default());
            let mut own = writer(WriterId(random.u64(..).into()), 0, 0);
            for _ in 0..30 {
                own.totals[Counter::WhiteWins] += 1;
                // Other processes send the same requests, some of them on another day.
                let request = WriterId::of_request(random.u128(..20));
                let request = writer(request, random.i64(0..3), 1000);
                let writers = if random.u8(..4) == 0 { vec![own, request] } else { vec![own] };
                let counts = writers.iter().map(|writer| (writer.id, writer.totals.boards()));
                sent.lock().unwrap().extend(counts.clone());
                while sums.save(&store, &writers).await.is_err() {}
                confirmed.lock().unwrap().extend(counts);
                saved(&store, own.id).await.into_iter().for_each(|it| assert_eq!(it, own.totals));
                if random.u8(..8) == 0 {
                    if random.bool() {
                        sums.close(&store).await;
                    }
                    (sums, own) = (Sums::default(), writer(WriterId(random.u64(..).into()), 0, 0));
                }
            }
        };
        let reader = async {
            for _ in 0..100 {
                let least = sum(&confirmed);
                for found in boards(&store).await.into_iter().flatten() {
                    assert!((least..=sum(&sent)).contains(&found), "seed {seed}");
                }
            }
        };
        join(join_all((0..3).map(process)), reader).await;
        store.0.lock().unwrap().0.faults = None;
        assert_eq!(boards(&store).await, Ok([sum(&sent); 2]), "seed {seed}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_running_writer_leaves_the_summary_alone_until_it_ends() {
    let (store, sums) = (Store::new(0, None), Sums::default());
    for count in 1..=50 {
        sums.save(&store, &[writer(WriterId(1), 0, count)]).await.unwrap();
    }
    sums.close(&store).await;
    let Records { summary, replacements, .. } = &store.0.lock().unwrap().0;
    assert_eq!((summary.totals.boards(), summary.running.len(), *replacements), (50, 0, 3));
}

#[tokio::test(start_paused = true)]
async fn a_writer_that_crashed_days_ago_leaves_with_all_that_it_wrote() {
    let (store, crashed) = (Store::new(0, None), writer(WriterId(1), 2, 5));
    Known::default().add(&store, &[crashed], Some(crashed.id), |_| false).await.unwrap();
    store.raise_writer(&writer(crashed.id, 2, 9)).await.unwrap();
    Sums::default().save(&store, &[writer(WriterId(2), 0, 1)]).await.unwrap();
    assert_eq!(store.summary().await.unwrap().running, []);
    assert_eq!(boards(&store).await, Ok([10, 10]));
}

#[tokio::test(start_paused = true)]
async fn a_writer_that_a_restore_took_off_the_list_is_found_missing_and_summed_again() {
    let (store, sums) = (Store::new(0, None), Sums::default());
    for count in 1..=4 {
        if count == 3 {
            store.0.lock().unwrap().0 = Records::default();
        }
        sums.save(&store, &[writer(WriterId(1), 0, count)]).await.unwrap();
    }
    sums.check(&store).await.unwrap();
    assert_eq!(saved(&store, WriterId(1)).await, Ok(Tally::default()));
    sums.save(&store, &[writer(WriterId(1), 0, 4)]).await.unwrap();
    assert_eq!(boards(&store).await, Ok([4, 4]));
}
