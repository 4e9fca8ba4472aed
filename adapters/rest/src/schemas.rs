//! Rewrites the derived schemas into forms that client generators understand.

use checkmate_documents::verdict::ColorName;
use checkmate_domain::{Color, DrawReason, Status};
use poem_openapi::registry::{MetaApi, MetaSchema, MetaSchemaRef, Registry};
use poem_openapi::types::Type;

const STATUS: &str = "Status";

/// Rewrites every named schema.
pub(crate) fn tidy_components(registry: &mut Registry) {
    for schema in registry.schemas.values_mut() {
        for (name, property) in &mut schema.properties {
            refer_to_enum(name, property);
            drop_repeated_keys(property);
            drop_placeholder(property);
        }
    }
    registry.schemas.insert(STATUS.to_owned(), statuses());
}

/// Rewrites the schema of every parameter.
pub(crate) fn tidy_parameters(apis: &mut [MetaApi]) {
    let paths = apis.iter_mut().flat_map(|api| &mut api.paths);
    for operation in paths.flat_map(|path| &mut path.operations) {
        operation.params.iter_mut().for_each(|parameter| drop_repeated_keys(&mut parameter.schema));
    }
}

/// poem-openapi describes a reference as `allOf: [{$ref}, {description}]`, with the description
/// beside `allOf` too. Generators take the second member for an object, and give up.
fn drop_repeated_keys(schema: &mut MetaSchemaRef) {
    if let MetaSchemaRef::Inline(schema) = schema
        && let [MetaSchemaRef::Reference(_), MetaSchemaRef::Inline(_)] = schema.all_of[..]
    {
        schema.all_of.pop();
    }
}

/// A number that may be left out, but is no `Option` in Rust, gets a default that it does not allow.
fn drop_placeholder(property: &mut MetaSchemaRef) {
    if let MetaSchemaRef::Inline(schema) = property {
        let minimum = schema.minimum.unwrap_or(f64::MIN);
        schema.default.take_if(|default| default.as_f64().is_some_and(|it| it < minimum));
    }
}

/// These fields are public strings in Rust, so their types cannot say which values they take.
fn refer_to_enum(name: &str, property: &mut MetaSchemaRef) {
    let values = match name {
        "turn" | "winner" => ColorName::schema_ref(),
        "status" => MetaSchemaRef::Reference(STATUS.to_owned()),
        _ => return,
    };
    if let MetaSchemaRef::Inline(schema) = property
        && schema.ty == "string"
    {
        (schema.ty, schema.all_of) = ("", vec![values]);
    }
}

fn statuses() -> MetaSchema {
    let winner = Color::White;
    let one_of_each = [
        Status::Active,
        Status::Check,
        Status::Checkmate { winner },
        Status::Stalemate,
        Status::Draw(DrawReason::Agreement),
        Status::VariantEnd { winner },
        Status::Resigned { winner },
        Status::Timeout { winner },
        Status::Aborted,
        Status::Adjudicated { winner: None },
        Status::EngineFailed { winner },
        Status::IllegalMove { winner },
    ];
    MetaSchema {
        description: Some("How a position or a game stands."),
        enum_items: one_of_each.map(|status| status.name().into()).to_vec(),
        ..MetaSchema::new("string")
    }
}
