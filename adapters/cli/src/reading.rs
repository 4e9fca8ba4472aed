//! The flags that say how text is read.

use checkmate_domain::Language;
use checkmate_readers::text::Encoding;
use checkmate_readers::{Advice, Format, GamePosition, Mishap, Reading};
use clap::builder::{PossibleValuesParser, TypedValueParser};

/// The most that a JSON object with boards under a key may take, or a document of YAML.
const MOST_OBJECT_BYTES: usize = 16 << 20;

/// What the command line can do about a text that cannot be read.
pub(crate) const ADVICE: Advice = Advice(|mishap| match mishap {
    Mishap::NotUtf8 => {
        Some("Name the file's encoding with --encoding, such as windows-1252 or utf-16le.")
    }
    Mishap::UnknownFormat => Some("If it does, name its format with --format."),
    Mishap::NotGames => {
        Some("`checkmate detect` judges boards, and `checkmate solve` looks for mates.")
    }
    Mishap::SeveralQuestions => Some("Give many in a file, or on standard input."),
    Mishap::Stripped => None,
});

/// How files of positions are read.
#[derive(Clone, Copy, Debug, clap::Args)]
pub(crate) struct QuestionArgs {
    /// What the input is, where its content leaves a doubt
    #[arg(long, ignore_case = true, value_parser = PossibleValuesParser::new(Format::NAMES).try_map(|it| it.parse::<Format>()))]
    pub format: Option<Format>,

    #[command(flatten)]
    pub files: ReadingArgs,
}

impl QuestionArgs {
    /// Each game is asked about at `position`.
    pub fn reading(self, position: GamePosition) -> Reading {
        let Self { format, files: ReadingArgs { encoding, moves: LanguageArgs { language } } } =
            self;
        Reading {
            format,
            encoding,
            language,
            position,
            variant: None,
            stipulation: None,
            most_object_bytes: MOST_OBJECT_BYTES,
            advice: ADVICE,
        }
    }
}

/// How files are read.
#[derive(Clone, Copy, Debug, clap::Args)]
pub(crate) struct ReadingArgs {
    /// The files' encoding, such as windows-1251, iso-8859-2 or gbk
    #[arg(long, value_name = "NAME")]
    pub encoding: Option<Encoding>,

    #[command(flatten)]
    pub moves: LanguageArgs,
}

/// How moves are read.
#[derive(Clone, Copy, Debug, clap::Args)]
pub(crate) struct LanguageArgs {
    /// The language of the piece letters: en, de, fr, es, it, nl, pt, pl, cs, sv or ru
    #[arg(long, value_name = "CODE", default_value_t)]
    pub language: Language,
}
