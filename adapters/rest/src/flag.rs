//! A yes or no in a query, as people and their libraries write it: `True`, `1`, or no value at all.

use poem_openapi::NewType;
use poem_openapi::types::{ParseError, ParseFromParameter, ParseResult};

#[derive(Clone, Copy, Default, NewType)]
#[oai(from_multipart = false, from_parameter = false, to_header = false)]
pub(crate) struct Flag(bool);

impl Flag {
    pub(crate) const ON: Self = Self(true);

    pub(crate) fn is_on(self) -> bool {
        self.0
    }
}

impl ParseFromParameter for Flag {
    fn parse_from_parameter(value: &str) -> ParseResult<Self> {
        match value.to_ascii_lowercase().as_str() {
            "true" | "1" | "yes" | "on" | "" => Ok(Self(true)),
            "false" | "0" | "no" | "off" => Ok(Self(false)),
            _ => Err(ParseError::custom("write true or false")),
        }
    }
}
