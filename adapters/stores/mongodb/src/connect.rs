//! From a URL to a client, and the few kinds of call that we make.

use std::sync::Arc;

use checkmate_ports::outbound::{StoreError, StoreResult};
use checkmate_store_kit::deadline::{self, Detached};
use checkmate_store_kit::format;
use checkmate_store_kit::{Address, Namespace, codec};
use mongodb::bson::{Document, doc};
use mongodb::error::{Error, ErrorKind, WriteFailure};
use mongodb::options::{ClientOptions, FindOptions, ReadConcern, ReadPreference, WriteConcern};
use mongodb::{Client, Collection, Cursor, IndexModel};

use crate::options;
use crate::schema::{self, Request};

const DUPLICATE_KEY: i32 = 11000;
const UNAUTHORIZED: i32 = 13;
const CONNECTIONS: u32 = 32;

pub(crate) struct Database {
    pub(crate) writers: Collection<Document>,
    pub(crate) totals: Collection<Document>,
    pub(crate) day_totals: Collection<Document>,
    pub(crate) games: Collection<Document>,
    pub(crate) formats: Collection<Document>,
    pub(crate) marks: Collection<Document>,
    handle: mongodb::Database,
    address: Arc<Address>,
    /// The driver's futures must not be dropped.
    calls: Detached,
}

impl Database {
    pub(crate) async fn connect(url: &str, namespace: &Namespace) -> StoreResult<Self> {
        let address = Address::parse(url)?;
        options::check(&address)?;
        let unusable = |error: Error| address.misconfigured(&error.kind);
        let mut options = ClientOptions::parse(address.url()).await.map_err(unusable)?;
        options.app_name.get_or_insert_with(|| "checkmate".into());
        options.max_pool_size.get_or_insert(CONNECTIONS);
        options.connect_timeout = Some(deadline::CONNECT);
        options.server_selection_timeout = Some(deadline::CONNECT);
        // What `stored` promises rests on these three, so the URL cannot weaken them.
        let mut durable = WriteConcern::majority();
        durable.journal = Some(true);
        options.write_concern = Some(durable);
        options.read_concern = Some(ReadConcern::majority());
        options.selection_criteria = Some(ReadPreference::Primary.into());

        let client = Client::with_options(options).map_err(unusable)?;
        let handle = client.default_database().unwrap_or_else(|| client.database("checkmate"));
        let [formats, writers, totals, day_totals, games, marks] =
            schema::collections(namespace).map(|collection| handle.collection(&collection.name));
        let calls = Detached::new(4 * CONNECTIONS as usize);
        Ok(Self {
            writers,
            totals,
            day_totals,
            games,
            formats,
            marks,
            handle,
            address: address.into(),
            calls,
        })
    }

    /// An insert would bring a dropped collection back, without its indexes or its format.
    pub(crate) async fn check_formats(&self) -> StoreResult<()> {
        let formats = self.find(&self.formats, Request::default(), Some(1)).await?;
        if formats.is_empty() { Err(format::wiped()) } else { Ok(()) }
    }

    /// Updates a document, which is nearly always there, or else inserts it. Of two racing inserts
    /// one loses, and is then an update.
    pub(crate) async fn upsert(
        &self,
        collection: &Collection<Document>,
        request: Request,
    ) -> StoreResult<()> {
        deadline::call(async {
            let mut inserts = false;
            while !self.update(collection, request.clone(), inserts).await? {
                self.check_formats().await?;
                inserts = true;
            }
            Ok(())
        })
        .await
    }

    /// Whether a document was found or inserted. An upsert that meets its `_id` is neither.
    pub(crate) async fn update(
        &self,
        collection: &Collection<Document>,
        (filter, update): Request,
        upsert: bool,
    ) -> StoreResult<bool> {
        let collection = collection.clone();
        self.call(async move {
            match collection.update_one(filter, update).upsert(upsert).await {
                Ok(result) => Ok(result.matched_count == 1 || result.upserted_id.is_some()),
                Err(error) if is_duplicate(&error) => Ok(false),
                Err(error) => Err(error),
            }
        })
        .await
    }

    /// Updates or inserts many documents in one call. The driver's own way needs MongoDB 8.
    pub(crate) async fn upsert_all(
        &self,
        collection: &Collection<Document>,
        requests: Vec<Request>,
    ) -> StoreResult<()> {
        if requests.is_empty() {
            return Ok(());
        }
        let updates = requests.into_iter().map(|(q, u)| doc! { "q": q, "u": u, "upsert": true });
        let command = doc! {
            "update": collection.name(),
            "updates": Vec::from_iter(updates),
            "writeConcern": { "w": "majority", "j": true },
        };
        let handle = self.handle.clone();
        let reply = self.call(async move { handle.run_command(command).await }).await?;
        let failure = reply.get("writeErrors").or(reply.get("writeConcernError"));
        failure.map_or(Ok(()), |cause| {
            Err(StoreError::Unavailable(format!("a write failed: {cause}")))
        })
    }

    pub(crate) async fn find(
        &self,
        collection: &Collection<Document>,
        request: Request,
        limit: Option<i64>,
    ) -> StoreResult<Vec<Document>> {
        self.find_with(collection, request, FindOptions::builder().limit(limit).build()).await
    }

    pub(crate) async fn find_with(
        &self,
        collection: &Collection<Document>,
        (filter, projection): Request,
        options: FindOptions,
    ) -> StoreResult<Vec<Document>> {
        let collection = collection.clone();
        self.call(async move {
            let find = collection.find(filter).with_options(options);
            drain(find.projection(projection).batch_size(10_000).await?).await
        })
        .await
    }

    /// It has no deadline, since the collection may be large.
    pub(crate) async fn create_indexes(
        &self,
        collection: &str,
        keys: Vec<Document>,
    ) -> StoreResult<()> {
        let indexes = keys.into_iter().map(|keys| IndexModel::builder().keys(keys).build());
        let created = self.handle.collection::<Document>(collection).create_indexes(indexes).await;
        created.map(drop).map_err(|error| failed(&self.address, &error))
    }

    pub(crate) async fn count_games(&self) -> StoreResult<u64> {
        let games = self.games.clone();
        self.call(async move { games.estimated_document_count().await }).await
    }

    pub(crate) async fn delete_game(&self, filter: Document) -> StoreResult<bool> {
        let games = self.games.clone();
        self.call(async move { games.delete_one(filter).await.map(|done| done.deleted_count == 1) })
            .await
    }

    /// The primary's clock, in milliseconds since 1970.
    pub(crate) async fn now_ms(&self) -> StoreResult<i64> {
        let handle = self.handle.clone();
        let hello = self.call(async move { handle.run_command(doc! { "hello": 1 }).await }).await?;
        let now = hello.get_datetime("localTime").map_err(|_| codec::damaged("localTime"))?;
        Ok(now.timestamp_millis())
    }

    async fn call<T: Send + 'static>(
        &self,
        work: impl Future<Output = Result<T, Error>> + Send + 'static,
    ) -> StoreResult<T> {
        let address = self.address.clone();
        self.calls.call(async move { work.await.map_err(|error| failed(&address, &error)) }).await
    }
}

pub(crate) fn text(document: &Document, field: &str) -> StoreResult<String> {
    document.get_str(field).map(str::to_owned).map_err(|_| codec::damaged(field))
}

/// Either width, as a shell chooses its own.
pub(crate) fn integer(document: &Document, field: &str) -> StoreResult<i64> {
    let narrow = |_| document.get_i32(field).map(i64::from);
    document.get_i64(field).or_else(narrow).map_err(|_| codec::damaged(field))
}

async fn drain(mut cursor: Cursor<Document>) -> Result<Vec<Document>, Error> {
    let mut documents = Vec::new();
    while cursor.advance().await? {
        documents.push(cursor.deserialize_current()?);
    }
    Ok(documents)
}

fn is_duplicate(error: &Error) -> bool {
    matches!(&*error.kind, ErrorKind::Write(WriteFailure::WriteError(e)) if e.code == DUPLICATE_KEY)
}

/// The error's kind alone: the rest is the server's raw reply.
fn failed(address: &Address, error: &Error) -> StoreError {
    let is_refused = match &*error.kind {
        ErrorKind::Command(command) => command.code == UNAUTHORIZED,
        kind => {
            matches!(kind, ErrorKind::Authentication { .. } | ErrorKind::IncompatibleServer { .. })
        }
    };
    address.failed(&*error.kind, is_refused)
}
