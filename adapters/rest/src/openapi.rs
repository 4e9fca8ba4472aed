//! The one use of poem-openapi's `registry`, which is hidden from its documentation.
//!
//! Its derives cover most of the API. A type that reads or writes for itself takes its description
//! from a macro here, and two forms of schema that the library gets wrong are corrected.

use std::collections::HashMap;
use std::marker::PhantomData;

use checkmate_documents::problem::Problem;
use poem::endpoint::BoxEndpoint;
use poem::http::Method;
use poem_openapi::OpenApi;
pub(crate) use poem_openapi::registry as hidden;
use poem_openapi::types::Type;
use serde_json::Value;

use self::hidden::{
    MetaApi, MetaHeader, MetaMediaType, MetaRequest, MetaResponse, MetaResponses, MetaSchema,
    MetaSchemaRef, Registry,
};

/// In an `impl ApiExtractor<'a>`: the parameter or security scheme is described as another is.
macro_rules! described_as {
    ($other:ty) => {
        const TYPES: &'static [poem_openapi::ApiExtractorType] = <$other>::TYPES;
        type ParamType = <$other as ApiExtractor<'a>>::ParamType;
        type ParamRawType = <$other as ApiExtractor<'a>>::ParamRawType;

        fn register(registry: &mut $crate::openapi::hidden::Registry) {
            <$other as ApiExtractor>::register(registry);
        }

        fn security_schemes() -> Vec<&'static str> {
            <$other>::security_schemes()
        }

        fn has_security_fallback() -> bool {
            <$other>::has_security_fallback()
        }

        fn param_in() -> Option<$crate::openapi::hidden::MetaParamIn> {
            <$other>::param_in()
        }

        fn param_schema_ref() -> Option<$crate::openapi::hidden::MetaSchemaRef> {
            <$other>::param_schema_ref()
        }
    };
}

/// In an `impl ApiExtractor`: it is a body of this [`Content`], which may be required.
macro_rules! request_body {
    ($content:expr, required: $required:expr) => {
        const TYPES: &'static [poem_openapi::ApiExtractorType] =
            &[poem_openapi::ApiExtractorType::RequestObject];
        type ParamType = ();
        type ParamRawType = ();

        fn register(registry: &mut $crate::openapi::hidden::Registry) {
            $content.register(registry);
        }

        fn request_meta() -> Option<$crate::openapi::hidden::MetaRequest> {
            Some($content.into_request($required))
        }
    };
}

/// In an `impl ApiResponse`: it is one of these [`Responses`].
macro_rules! responses {
    ($responses:expr) => {
        fn meta() -> $crate::openapi::hidden::MetaResponses {
            $responses.meta
        }

        fn register(registry: &mut $crate::openapi::hidden::Registry) {
            $responses.schemas.iter().for_each(|register| register(registry));
        }
    };
}

/// In an `impl Payload`: it has this content type, and the schema of this type.
macro_rules! payload {
    ($content_type:expr, $schema:ty) => {
        const CONTENT_TYPE: &'static str = $content_type;

        fn schema_ref() -> $crate::openapi::hidden::MetaSchemaRef {
            <$schema as poem_openapi::types::Type>::schema_ref()
        }

        fn register(registry: &mut $crate::openapi::hidden::Registry) {
            <$schema as poem_openapi::types::Type>::register(registry);
        }
    };
}

/// Makes a type a string in the document, with a `format` or with a list of its values.
macro_rules! string_type {
    ($type:ty, format: $format:expr, values: $values:expr) => {
        impl poem_openapi::types::Type for $type {
            const IS_REQUIRED: bool = true;
            type RawValueType = Self;
            type RawElementValueType = Self;

            fn name() -> std::borrow::Cow<'static, str> {
                "string".into()
            }

            fn schema_ref() -> $crate::openapi::hidden::MetaSchemaRef {
                $crate::openapi::string($format, $values)
            }

            fn as_raw_value(&self) -> Option<&Self> {
                Some(self)
            }

            fn raw_element_iter(&self) -> Box<dyn Iterator<Item = &Self> + '_> {
                Box::new(std::iter::once(self))
            }
        }
    };
}

pub(crate) use {described_as, payload, request_body, responses, string_type};

type Register = fn(&mut Registry);

/// A body's content type and schema.
pub(crate) struct Content(MetaMediaType, Vec<Register>);

impl Content {
    pub(crate) fn json<T: Type>() -> Self {
        Self::of::<T>("application/json")
    }

    pub(crate) fn of<T: Type>(content_type: &'static str) -> Self {
        Self(MetaMediaType { content_type, schema: T::schema_ref() }, vec![T::register])
    }

    /// A file, which is the one body other than JSON and forms that generated clients can send.
    pub(crate) fn file(example: &str) -> Self {
        let file = MetaSchema::new_with_format("string", "binary");
        let schema = inline(MetaSchema { example: Some(example.into()), ..file });
        Self(MetaMediaType { content_type: "application/octet-stream", schema }, Vec::new())
    }

    /// A stream of events, each of which is an `A` or a `B`.
    pub(crate) fn events<A: Type, B: Type>(content_type: &'static str) -> Self {
        let any_of = vec![A::schema_ref(), B::schema_ref()];
        let schema = inline(MetaSchema {
            items: Some(Box::new(inline(MetaSchema { any_of, ..MetaSchema::ANY }))),
            ..MetaSchema::new_with_format("array", "event-stream")
        });
        Self(MetaMediaType { content_type, schema }, vec![A::register, B::register])
    }

    pub(crate) fn register(&self, registry: &mut Registry) {
        self.1.iter().for_each(|register| register(registry));
    }

    pub(crate) fn into_request(self, required: bool) -> MetaRequest {
        MetaRequest { description: None, content: vec![self.0], required }
    }
}

/// What an operation may answer.
pub(crate) struct Responses {
    pub meta: MetaResponses,
    pub schemas: Vec<Register>,
}

impl Responses {
    pub(crate) fn none() -> Self {
        Self { meta: MetaResponses { responses: Vec::new() }, schemas: Vec::new() }
    }

    pub(crate) fn one(status: u16, description: &'static str, content: Option<Content>) -> Self {
        let (content, schemas) =
            content.map(|Content(content, schemas)| (vec![content], schemas)).unwrap_or_default();
        let (status, headers) = (Some(status), Vec::new());
        let response = MetaResponse { description, status, status_range: None, content, headers };
        Self { meta: MetaResponses { responses: vec![response] }, schemas }
    }

    pub(crate) fn of<T: poem_openapi::ApiResponse>() -> Self {
        Self { meta: T::meta(), schemas: vec![T::register] }
    }

    pub(crate) fn or(mut self, other: Self) -> Self {
        self.meta.responses.extend(other.meta.responses);
        self.schemas.extend(other.schemas);
        self
    }

    /// Gives each a header, which an `Option` may leave out.
    pub(crate) fn header<T: Type>(mut self, name: &str, description: &str) -> Self {
        for response in &mut self.meta.responses {
            response.headers.push(MetaHeader {
                name: name.to_owned(),
                description: Some(description.to_owned()),
                required: T::IS_REQUIRED,
                deprecated: false,
                schema: T::schema_ref(),
            });
        }
        self
    }
}

pub(crate) fn string<'a>(
    format: Option<&'static str>,
    values: impl IntoIterator<Item = &'a str>,
) -> MetaSchemaRef {
    let enum_items = values.into_iter().map(Value::from).collect();
    inline(MetaSchema { format, enum_items, ..MetaSchema::new("string") })
}

fn inline(schema: MetaSchema) -> MetaSchemaRef {
    MetaSchemaRef::Inline(Box::new(schema))
}

/// The refusal of a parameter that is no `T`. It says what the document allows.
pub(crate) fn bad_parameter<T: Type>(name: &str) -> Problem {
    let schema = Registry::new().create_fake_schema::<T>();
    let words = schema.enum_items.iter().filter_map(Value::as_str).map(|word| format!("`{word}`"));
    let allowed = match (schema.ty, schema.format) {
        ("integer", _) => "a whole number, and not negative".to_owned(),
        (_, Some("date")) => "a date of the calendar, written as 2026-12-25".to_owned(),
        _ => Vec::from_iter(words).join(" or "),
    };
    Problem::malformed_request(format!("`{name}` is {allowed}."))
}

/// The paths of `Apis` that the document has.
pub(crate) fn paths<Apis: OpenApi>() -> Vec<String> {
    Apis::meta().into_iter().flat_map(|api| api.paths).map(|item| item.path).collect()
}

/// Endpoints by path and method.
pub(crate) type Endpoints = HashMap<String, HashMap<Method, BoxEndpoint<'static>>>;

/// Any endpoints, with the description of `Apis`. So the document needs no services behind it.
pub(crate) struct Described<Apis>(pub Endpoints, pub PhantomData<Apis>);

impl<Apis: OpenApi> OpenApi for Described<Apis> {
    fn meta() -> Vec<MetaApi> {
        let mut apis = Apis::meta();
        let paths = apis.iter_mut().flat_map(|api| &mut api.paths);
        for operation in paths.flat_map(|path| &mut path.operations) {
            operation.params.iter_mut().for_each(|parameter| correct(&mut parameter.schema));
            operation.responses.responses.sort_by_key(|response| response.status);
        }
        apis
    }

    fn register(registry: &mut Registry) {
        Apis::register(registry);
        let properties = registry.schemas.values_mut().flat_map(|schema| &mut schema.properties);
        properties.for_each(|(_, property)| correct(property));
    }

    fn add_routes(self, endpoints: &mut Endpoints) {
        endpoints.extend(self.0);
    }
}

/// poem-openapi writes a reference with further keys as `allOf: [{$ref}, {keys}]`, with the keys
/// beside `allOf` too. Generators take the second member for an object, and give up.
///
/// In OpenAPI 3.0, `nullable` counts only beside `type`, and does not reach into a reference. So a
/// reference that may be null becomes a choice between that reference and null.
fn correct(schema: &mut MetaSchemaRef) {
    let MetaSchemaRef::Inline(schema) = schema else { return };
    let [MetaSchemaRef::Reference(_), MetaSchemaRef::Inline(_)] = schema.all_of[..] else { return };
    schema.all_of.pop();
    if std::mem::take(&mut schema.nullable) {
        let (nullable, enum_items) = (true, vec![Value::Null]);
        schema.any_of = std::mem::take(&mut schema.all_of);
        schema.any_of.push(inline(MetaSchema {
            nullable,
            enum_items,
            ..MetaSchema::new("object")
        }));
    }
}
