//! MongoDB, from its documents and its lists of indexes.

use checkmate_mongodb::driver::bson::{Bson, Document, doc};
use checkmate_mongodb::driver::{Client, Database, IndexModel};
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
        // The shell writes a version with 32 bits.
        Bson::Int32(_) if path == "version" => facts.field(collection, path, "long"),
        Bson::Int64(_) => facts.field(collection, path, "long"),
        Bson::DateTime(_) => facts.field(collection, path, "date"),
        other => facts.field(collection, path, &format!("{:?}", other.element_type())),
    }
}

/// Runs one call of the shell, such as `db.COLLECTION.aggregate(JSON)`.
pub async fn ask(rig: &Rig<'_>, text: &str) -> Vec<Document> {
    let call = text.strip_prefix("db.").and_then(|call| call.strip_suffix(')')).unwrap();
    let (method, arguments) = call.split_once('(').unwrap();
    let (name, method) = method.split_once('.').unwrap_or(("", method));
    let arguments: Vec<Bson> = serde_json::from_str(&format!("[{arguments}]")).unwrap();
    let arguments = Vec::from_iter(arguments.iter().map(as_the_shell_reads));
    let document = |place: usize| arguments[place].as_document().unwrap().clone();
    let documents =
        || arguments[0].as_array().unwrap().iter().map(|it| it.as_document().unwrap().clone());
    let database = connect(rig).await;
    let collection = database.collection::<Document>(name);
    match method {
        "aggregate" => {
            return collection.aggregate(documents()).await.unwrap().try_collect().await.unwrap();
        }
        "createIndex" => {
            _ = collection
                .create_index(IndexModel::builder().keys(document(0)).build())
                .await
                .unwrap()
        }
        "insertMany" => _ = collection.insert_many(documents()).await.unwrap(),
        "runCommand" => _ = database.run_command(document(0)).await.unwrap(),
        "updateOne" => {
            let upsert = arguments.len() == 3 && document(2) == doc! { "upsert": true };
            collection.update_one(document(0), document(1)).upsert(upsert).await.unwrap();
        }
        other => panic!("the probe has no {other}"),
    }
    Vec::new()
}

/// To the shell, a small number has 32 bits.
fn as_the_shell_reads(value: &Bson) -> Bson {
    match value {
        Bson::Document(fields) => Document::from_iter(
            fields.iter().map(|(name, it)| (name.clone(), as_the_shell_reads(it))),
        )
        .into(),
        Bson::Array(items) => items.iter().map(as_the_shell_reads).collect(),
        Bson::Int64(number) => i32::try_from(*number).unwrap().into(),
        other => other.clone(),
    }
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
    for name in ["formats", "writers", "totals", "day_totals", "games", "marks"] {
        database.collection::<Document>(&format!("{}_{name}", rig.namespace)).drop().await.unwrap();
    }
}

pub async fn forget_counts(rig: &Rig<'_>) {
    let database = connect(rig).await;
    let collection = |name| database.collection::<Document>(&format!("{}_{name}", rig.namespace));
    for name in ["writers", "day_totals"] {
        collection(name).delete_many(doc! {}).await.unwrap();
    }
    let first = doc! { "version": 0, "running": "", "latest": "", "days": "" };
    collection("totals").replace_one(doc! {}, first).await.unwrap();
}

async fn connect(rig: &Rig<'_>) -> Database {
    Client::with_uri_str(rig.url()).await.unwrap().default_database().unwrap()
}
