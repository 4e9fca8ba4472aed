//! From a variant's name to its type.

use checkmate_domain::Variant;
use checkmate_domain::pieces::Orthodox;
use checkmate_domain::variants::*;

/// A variant that the bindings offer. Their numbers and letters are those of the orthodox pieces.
pub trait BuiltIn: Variant<Pieces = Orthodox> {}

impl<V: Variant<Pieces = Orthodox>> BuiltIn for V {}

/// Work that is compiled for each variant.
pub trait VariantTask {
    /// What comes of it.
    type Output;

    /// Does it in this form of `V`.
    fn run<V: BuiltIn>(self, form: FormId) -> Self::Output;
}

/// Runs `job` in the variant that goes by `name`.
pub fn with_variant<J: VariantTask>(name: &str, job: J) -> Result<J::Output, UnknownVariant> {
    let rules = if name == Standard::NAME {
        Rules::of::<Standard>()
    } else {
        Variants::built_in().find(name)?
    };
    let form = rules.form_id();
    Ok(match rules.family_name() {
        Standard::NAME => job.run::<Standard>(form),
        Chess960::NAME => job.run::<Chess960>(form),
        KingOfTheHill::NAME => job.run::<KingOfTheHill>(form),
        Antichess::NAME => job.run::<Antichess>(form),
        Atomic::NAME => job.run::<Atomic>(form),
        Crazyhouse::NAME => job.run::<Crazyhouse>(form),
        Horde::NAME => job.run::<Horde>(form),
        RacingKings::NAME => job.run::<RacingKings>(form),
        ThreeCheck::NAME => job.run::<ThreeCheck>(form),
        _ => unreachable!("a test opens every built-in variant"),
    })
}

#[cfg(test)]
mod tests {
    use super::Variants;

    #[test]
    fn every_built_in_variant_opens() {
        for rules in Variants::built_in().iter() {
            let mut board = crate::open(rules.title(), None).unwrap();
            assert_eq!(board.fen(), rules.start(None).unwrap().0.fen());
            assert_eq!(board.variant_name(), rules.name());
            board.edit(crate::Edit::Clear);
            assert_eq!(board.variant_name(), rules.name());
        }
    }
}
