//! Records to entities, and back.

use std::str::FromStr;

use checkmate_ports::outbound::StoreResult;
use checkmate_store_kit::codec::{self, Column, Kind, Value};
use sea_orm::{ActiveModelTrait, EntityTrait, ModelTrait};

/// The entity's column of that name.
pub(crate) fn column<C: FromStr>(name: &str) -> C {
    name.parse().unwrap_or_else(|_| panic!("an entity lacks the column `{name}`"))
}

/// Sets the codec's `columns` of `row` from `record`.
pub(crate) fn fill<A: ActiveModelTrait, R>(mut row: A, columns: &[Column<R>], record: &R) -> A {
    for field in columns {
        row.set(column::<<A::Entity as EntityTrait>::Column>(field.name), value(field, record));
    }
    row
}

pub(crate) fn value<R>(field: &Column<R>, record: &R) -> sea_orm::Value {
    match (field.get(record), field.kind) {
        (Some(Value::Text(text)), _) => text.into(),
        (Some(Value::Integer(number)), _) => number.into(),
        (None, Kind::Text) => None::<String>.into(),
        (None, Kind::Integer) => None::<i64>.into(),
    }
}

pub(crate) fn record<R: Default>(columns: &[Column<R>], row: &impl ModelTrait) -> StoreResult<R> {
    codec::decode(columns, |field| {
        Ok(match row.get(column(field.name)) {
            sea_orm::Value::String(text) => text.map(Value::Text),
            sea_orm::Value::BigInt(number) => number.map(Value::Integer),
            _ => None,
        })
    })
}
