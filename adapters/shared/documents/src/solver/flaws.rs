//! A problem's flaws, in words.

use checkmate_analysis::flaws::Flaw;
use checkmate_domain::solver::Aim;
use serde::Serialize;

/// One way in which a problem is not, or not provably, of its stated length with one key.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(poem_openapi::Object), oai(rename = "Flaw"))]
pub struct FlawDocument {
    /// A stable name: `no_solution`, `shorter_mate`, `several_keys`, `wrong_solution_count`, `unreachable` or `unproven`. New ones may appear.
    pub code: String,
    /// The flaw, in words.
    pub message: String,
}

/// How the one who asked writes the solver's options, which a flaw's advice names.
#[derive(Clone, Copy, Debug)]
pub enum OptionNames {
    /// As in `--max-moves`.
    Flags,
    /// As in `max_moves`.
    JsonKeys,
}

impl FlawDocument {
    pub(super) fn new(flaw: &Flaw, stated: u32, aim: Aim, names: OptionNames) -> Self {
        let aim = aim.name();
        let [max_moves, any, seconds] = match names {
            OptionNames::Flags => ["--max-moves", "--any", "--seconds"],
            OptionNames::JsonKeys => ["`max_moves`", "`any`", "`seconds`"],
        };
        let message = match flaw {
            Flaw::NoStatedLength => {
                format!("no length is stated: give the problem a stipulation, or give {max_moves}")
            }
            Flaw::NoSolution => format!("it is stated as a {aim} in {stated}, but has none"),
            Flaw::ShorterMate(length) => {
                format!("it is stated as a {aim} in {stated}, but {length} will do")
            }
            Flaw::SeveralKeys(keys) => format!("{keys} first moves {aim} within {stated}"),
            Flaw::WrongSolutionCount { found, stated } => {
                let plural = if *stated == 1 { "" } else { "s" };
                format!(
                    "it is meant to have {stated} solution{plural}, and {found} {} found",
                    if *found == 1 { "was" } else { "were" }
                )
            }
            Flaw::WrongKey(text) => format!("`bm` names {text:?}, which is not a key"),
            Flaw::Unreachable(reason) => format!("no game reaches it. {}", reason.message),
            Flaw::SearchTooShort => format!("{max_moves} is below the stated {stated}"),
            Flaw::LongerProof(length) => {
                format!("the {aim} that {any} found takes {length}; lower {max_moves}")
            }
            Flaw::NotCounted => {
                format!("{any} stops at one solution, so leave it out to count them")
            }
            Flaw::OutOfTime => format!("time ran out; raise {seconds}"),
        };
        Self { code: flaw.code().to_owned(), message }
    }
}
