//! MongoDB, from its documents and its lists of indexes.

use checkmate_mongodb::driver::bson::{Bson, Document, doc};
use checkmate_mongodb::driver::{Client, Database};
use checkmate_store_kit::model::IndexKind;
use futures_util::TryStreamExt;

use super::{Facts, concerns};
use crate::rig::Rig;

pub async fn observe(rig: &Rig<'_>, facts: &mut Facts) {
    let database = connect(rig).await;
    let names = database.list_collection_names().await.unwrap();
    for name in names.iter().filter(|name| concerns(rig, name)) {
        facts.entity(name, "collection");
        let collection = database.collection::<Document>(name);
        let mut documents = collection.find(doc! {}).await.unwrap();
        while let Some(document) = documents.try_next().await.unwrap() {
            document.iter().for_each(|(path, value)| describe(facts, name, path, value));
        }
        let mut indexes = collection.list_indexes().await.unwrap();
        while let Some(index) = indexes.try_next().await.unwrap() {
            let fields = index.keys.keys().cloned().collect::<Vec<_>>().join(",");
            let kind = match index.options.and_then(|options| options.unique) {
                _ if fields == "_id" => IndexKind::Primary,
                Some(true) => IndexKind::Unique,
                _ => IndexKind::Lookup,
            };
            facts.index(name, kind, &fields);
        }
    }
}

fn describe(facts: &mut Facts, collection: &str, path: &str, value: &Bson) {
    match value {
        Bson::Document(fields) => fields.iter().for_each(|(name, value)| {
            describe(facts, collection, &format!("{path}.{name}"), value)
        }),
        Bson::Array(items) => {
            items.iter().for_each(|item| describe(facts, collection, &format!("{path}[]"), item));
        }
        Bson::String(_) => facts.field(collection, path, "string"),
        Bson::Int64(_) => facts.field(collection, path, "long"),
        Bson::DateTime(_) => facts.field(collection, path, "date"),
        other => facts.field(collection, path, &format!("{:?}", other.element_type())),
    }
}

/// Runs `db.COLLECTION.aggregate(JSON)`.
pub async fn ask(rig: &Rig<'_>, text: &str) -> Vec<Document> {
    let call = text.strip_prefix("db.").and_then(|call| call.strip_suffix(')')).unwrap();
    let (collection, pipeline) = call.split_once(".aggregate(").unwrap();
    let pipeline: Vec<Document> = serde_json::from_str(pipeline).unwrap();
    let collection = connect(rig).await.collection::<Document>(collection);
    collection.aggregate(pipeline).await.unwrap().try_collect().await.unwrap()
}

/// Each line is a command, in extended JSON.
pub async fn load(rig: &Rig<'_>, dump: &str) {
    let database = connect(rig).await;
    for command in dump.lines().map(|line| serde_json::from_str::<Document>(line).unwrap()) {
        let reply = database.run_command(command).await.unwrap();
        assert!(!reply.contains_key("writeErrors"), "{reply}");
    }
}

pub async fn set_format(rig: &Rig<'_>, data: &str, version: i64) {
    let formats = connect(rig).await.collection::<Document>(&format!("{}_formats", rig.namespace));
    formats
        .update_one(doc! { "_id": data }, doc! { "$set": { "version": version } })
        .upsert(true)
        .await
        .unwrap();
}

pub async fn wipe(rig: &Rig<'_>) {
    let database = connect(rig).await;
    for name in ["formats", "writers", "games", "marks"] {
        database.collection::<Document>(&format!("{}_{name}", rig.namespace)).drop().await.unwrap();
    }
}

pub async fn empty(rig: &Rig<'_>, name: &str) {
    let collection =
        connect(rig).await.collection::<Document>(&format!("{}_{name}", rig.namespace));
    collection.delete_many(Document::new()).await.unwrap();
}

async fn connect(rig: &Rig<'_>) -> Database {
    Client::with_uri_str(rig.url()).await.unwrap().default_database().unwrap()
}
