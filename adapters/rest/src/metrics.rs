//! Prometheus metrics. Every label comes from a fixed set, never from a request.

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use prometheus_client::collector::Collector;
use prometheus_client::encoding::{
    DescriptorEncoder, MetricEncoder, NoLabelSet, prometheus_text, text,
};
use prometheus_client::metrics::MetricType;
use prometheus_client::registry::Registry;

/// The upper bounds of the latency histogram, in microseconds.
const BUCKETS: [u64; 12] = [
    100, 250, 1_000, 2_500, 10_000, 25_000, 100_000, 250_000, 1_000_000, 2_500_000, 10_000_000,
    60_000_000,
];
const STATUSES: std::ops::Range<u16> = 100..600;

/// The registry behind `/metrics`. Values are read when it is scraped, so they cost nothing between.
#[derive(Clone, Default)]
pub struct Metrics {
    counts: Arc<Mutex<Registry>>,
    /// Written by the library's other encoder, which spells a bucket's bound `1.0` and not `1`.
    /// That label is part of a series' name.
    histograms: Arc<Mutex<Registry>>,
}

impl Metrics {
    /// Reports `read()` as the gauge `name`, such as `checkmate_watchers`.
    pub fn gauge(
        &self,
        name: &'static str,
        help: &'static str,
        read: impl Fn() -> u64 + Send + Sync + 'static,
    ) {
        collect(&self.counts, move |encoder| {
            let value = i64::try_from(read()).unwrap_or(i64::MAX);
            encoder.encode_descriptor(name, help, None, MetricType::Gauge)?.encode_gauge(&value)
        });
    }

    /// Reports the counter `name`, which ends in `_total`, for each value of `label`.
    pub fn counters(
        &self,
        name: &'static str,
        help: &'static str,
        label: &'static str,
        read: impl Fn() -> Vec<(&'static str, u64)> + Send + Sync + 'static,
    ) {
        // The library adds the ending.
        let name = name.strip_suffix("_total").unwrap_or(name);
        collect(&self.counts, move |encoder| {
            let mut family = encoder.encode_descriptor(name, help, None, MetricType::Counter)?;
            read().into_iter().try_for_each(|(value, count)| {
                let labels = [(label, value)];
                encode_count(family.encode_family(&labels)?, count)
            })
        });
    }

    /// Reports the version, as the label of a gauge that is always 1.
    pub(crate) fn build_info(&self) {
        collect(&self.counts, |encoder| {
            let (name, help) = ("checkmate_build_info", "The server's version.");
            let mut family = encoder.encode_descriptor(name, help, None, MetricType::Gauge)?;
            family.encode_family(&[("version", env!("CARGO_PKG_VERSION"))])?.encode_gauge(&1_i64)
        });
    }

    /// Starts reporting the requests to each of `routes`.
    pub(crate) fn traffic(&self, routes: impl Iterator<Item = String>) -> Arc<[Traffic]> {
        let traffic: Arc<[Traffic]> = routes.map(Traffic::new).collect();
        let (counted, timed) = (Arc::clone(&traffic), Arc::clone(&traffic));
        collect(&self.counts, move |encoder| encode_requests(&counted, encoder));
        collect(&self.histograms, move |encoder| encode_latency(&timed, encoder));
        traffic
    }

    pub(crate) fn render(&self) -> String {
        let mut page = String::new();
        prometheus_text::encode(&mut page, &lock(&self.counts))
            .and_then(|()| text::encode(&mut page, &lock(&self.histograms)))
            .expect("writing to a string cannot fail");
        page
    }
}

fn collect(
    registry: &Mutex<Registry>,
    encode: impl Fn(&mut DescriptorEncoder) -> fmt::Result + Send + Sync + 'static,
) {
    lock(registry).register_collector(Box::new(OnScrape(encode)));
}

fn lock(registry: &Mutex<Registry>) -> MutexGuard<'_, Registry> {
    registry.lock().unwrap_or_else(PoisonError::into_inner)
}

struct OnScrape<F>(F);

impl<F> fmt::Debug for OnScrape<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("OnScrape")
    }
}

impl<F: Fn(&mut DescriptorEncoder) -> fmt::Result + Send + Sync + 'static> Collector
    for OnScrape<F>
{
    fn encode(&self, mut encoder: DescriptorEncoder) -> fmt::Result {
        self.0(&mut encoder)
    }
}

/// The requests to one route. Plain atomics: the library's families and histograms take a lock.
pub(crate) struct Traffic {
    route: String,
    by_status: Box<[AtomicU64]>,
    by_latency: [AtomicU64; BUCKETS.len() + 1],
    nanoseconds: AtomicU64,
}

impl Traffic {
    fn new(route: String) -> Self {
        Self {
            route,
            by_status: STATUSES.map(|_| AtomicU64::new(0)).collect(),
            by_latency: Default::default(),
            nanoseconds: AtomicU64::new(0),
        }
    }

    pub(crate) fn observe(&self, status: u16, latency: Duration) {
        if let Some(count) = self.by_status.get(usize::from(status - STATUSES.start)) {
            count.fetch_add(1, Relaxed);
        }
        let nanoseconds = latency.as_nanos() as u64;
        let bucket = BUCKETS.iter().take_while(|&&bound| bound * 1000 < nanoseconds).count();
        self.by_latency[bucket].fetch_add(1, Relaxed);
        self.nanoseconds.fetch_add(nanoseconds, Relaxed);
    }
}

fn encode_count(mut encoder: MetricEncoder, count: u64) -> fmt::Result {
    encoder.encode_counter::<NoLabelSet, _, u64>(&count, None)
}

fn encode_requests(routes: &[Traffic], encoder: &mut DescriptorEncoder) -> fmt::Result {
    let (name, help) =
        ("checkmate_http_requests", "Requests. Status 499 is a client that left first.");
    let mut family = encoder.encode_descriptor(name, help, None, MetricType::Counter)?;
    for traffic in routes {
        let counts = STATUSES.zip(traffic.by_status.iter().map(|count| count.load(Relaxed)));
        for (status, count) in counts.filter(|&(_, count)| count > 0) {
            let labels = [("route", traffic.route.clone()), ("status", status.to_string())];
            encode_count(family.encode_family(&labels)?, count)?;
        }
    }
    Ok(())
}

fn encode_latency(routes: &[Traffic], encoder: &mut DescriptorEncoder) -> fmt::Result {
    let name = "checkmate_http_request_duration_seconds";
    let help = "Time from a request's head to its response's head.";
    let mut family = encoder.encode_descriptor(name, help, None, MetricType::Histogram)?;
    for traffic in routes {
        let bounds = BUCKETS.iter().map(|&bound| bound as f64 / 1e6).chain([f64::INFINITY]);
        let counts = traffic.by_latency.iter().map(|count| count.load(Relaxed));
        let buckets: Vec<(f64, u64)> = bounds.zip(counts).collect();
        let count = buckets.iter().map(|(_, count)| count).sum();
        if count > 0 {
            let sum = traffic.nanoseconds.load(Relaxed) as f64 / 1e9;
            family
                .encode_family(&[("route", traffic.route.as_str())])?
                .encode_histogram::<NoLabelSet>(sum, count, &buckets, None)?;
        }
    }
    Ok(())
}
