//! The flags that say how text is read.

use checkmate_domain::Language;
use checkmate_readers::text::Encoding;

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
