//! How a position or a game stands, in one word.

use checkmate_domain::Status;
use serde::Serialize;

/// How a position or a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(
    feature = "openapi",
    derive(poem_openapi::Enum),
    oai(rename = "Status", rename_all = "snake_case")
)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "each is the domain's status of the same name")]
pub enum StatusName {
    Active,
    Check,
    Checkmate,
    Stalemate,
    Draw,
    VariantEnd,
    Resigned,
    Timeout,
    Aborted,
    Adjudicated,
    EngineFailed,
    IllegalMove,
}

impl From<Status> for StatusName {
    fn from(status: Status) -> Self {
        match status {
            Status::Active => Self::Active,
            Status::Check => Self::Check,
            Status::Checkmate { .. } => Self::Checkmate,
            Status::Stalemate => Self::Stalemate,
            Status::Draw(_) => Self::Draw,
            Status::VariantEnd { .. } => Self::VariantEnd,
            Status::Resigned { .. } => Self::Resigned,
            Status::Timeout { .. } => Self::Timeout,
            Status::Aborted => Self::Aborted,
            Status::Adjudicated { .. } => Self::Adjudicated,
            Status::EngineFailed { .. } => Self::EngineFailed,
            Status::IllegalMove { .. } => Self::IllegalMove,
            _ => unreachable!("the status `{}` needs a name here", status.name()),
        }
    }
}

#[cfg(test)]
mod tests {
    use checkmate_domain::{Color, DrawReason};

    use super::*;

    #[test]
    fn each_status_is_written_as_the_domain_names_it() {
        let winner = Color::White;
        for status in [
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
        ] {
            assert_eq!(serde_json::to_value(StatusName::from(status)).unwrap(), status.name());
        }
    }
}
