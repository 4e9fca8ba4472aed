//! A question with its place in a text.

use checkmate_documents::problem::Problem;

use crate::question::Question;

/// The most bytes that one question may take.
pub const MAX_QUESTION_BYTES: usize = 256 << 10;

/// One question of a text, or what stood in its place.
#[derive(Debug)]
pub struct Entry {
    /// The line that it starts on, from 1.
    pub line: usize,
    /// The question, or why it cannot be read.
    pub question: Result<Question, Problem>,
    /// The names and values of its tags, if it comes from a game.
    pub tags: Option<Vec<(String, String)>>,
    /// For a problem with a column: the text round it, and how many characters of that lie before it.
    pub excerpt: Option<Box<(String, usize)>>,
}

impl Entry {
    /// What stands on `line`. A problem is given that line, unless it names its own.
    #[inline]
    pub(crate) fn new(line: usize, mut question: Result<Question, Problem>) -> Self {
        if let Err(problem) = &mut question {
            problem.line.get_or_insert(line);
        }
        Self { line, question, tags: None, excerpt: None }
    }

    /// One for each twin of its question, or else just this one.
    pub fn into_twins(self) -> Vec<Self> {
        match self.question {
            Ok(question) if question.has_twins() => {
                let entry = |twin| Self { tags: self.tags.clone(), ..Self::new(self.line, twin) };
                question.into_twins().into_iter().map(entry).collect()
            }
            question => vec![Self { question, ..self }],
        }
    }

    /// An input that gave no question at all, such as a file that cannot be opened.
    pub fn unreadable(problem: Problem) -> Self {
        Self { line: 1, question: Err(problem), tags: None, excerpt: None }
    }

    pub(crate) fn malformed(line: usize, cause: impl Into<String>) -> Self {
        Self::new(line, Err(Problem::malformed_request(cause)))
    }

    pub(crate) fn too_large(line: usize) -> Self {
        let cause = format!("A board may take at most {} KiB.", MAX_QUESTION_BYTES >> 10);
        Self::new(line, Err(Problem::too_large(cause)))
    }
}
