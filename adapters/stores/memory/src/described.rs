//! Structs that describe themselves, so that the manual's page is printed from the real types.

/// Defines each struct, and its `entity()` from its fields' names, types and one-line comments.
macro_rules! described {
    ($(
        #[doc = $meaning:literal]
        $(#[derive($derive:ident)])?
        $visibility:vis struct $name:ident {
            $(#[doc = $field_meaning:literal] $field_visibility:vis $field:ident: $type:ty,)*
        }
    )*) => {$(
        #[doc = $meaning]
        $(#[derive($derive)])?
        $visibility struct $name {
            $(#[doc = $field_meaning] $field_visibility $field: $type,)*
        }

        impl $name {
            pub(crate) fn entity() -> checkmate_store_kit::model::Entity {
                checkmate_store_kit::model::Entity::new("struct", stringify!($name), $meaning.trim())
                    $(.with(
                        stringify!($field),
                        concat!("`", stringify!($type), "`"),
                        !stringify!($type).starts_with("Option"),
                        $field_meaning.trim(),
                    ))*
            }
        }
    )*};
}

pub(crate) use described;
