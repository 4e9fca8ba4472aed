//! A store's data model. The adapter creates its schema from these definitions and runs these
//! statements, and the manual's page is printed from the same values.

use checkmate_domain::tally::Counter;

use crate::codec::{Column, Kind};
use crate::format::Step;
use crate::sums::Summary;

/// Everything on one store's page. `to_string` prints it as Markdown.
#[derive(Clone, Debug)]
pub struct Model {
    /// The database's name.
    pub title: &'static str,
    /// How and why it is modelled this way.
    pub summary: &'static str,
    /// The name of the statements' language, for highlighting.
    pub language: &'static str,
    /// The program into which its statements can be pasted.
    pub shell: &'static str,
    /// What the detector counts.
    pub statistics: Topic,
    /// The hosted games, and the marks.
    pub games: Topic,
    /// How a database is prepared. Memory has none.
    pub schema: Option<Schema>,
}

/// One of the two kinds of data.
#[derive(Clone, Debug)]
pub struct Topic {
    /// How and why it is modelled this way.
    pub summary: &'static str,
    /// Every table, key, collection or label.
    pub entities: Vec<Entity>,
    /// How they refer to each other.
    pub links: Vec<Link>,
    /// What a person might ask.
    pub queries: Vec<Statement>,
    /// What the adapter runs.
    pub operations: Vec<Statement>,
}

/// All that makes an empty database a store. Each statement is written as it would be pasted.
#[derive(Clone, Debug)]
pub struct Schema {
    /// Where the formats are recorded.
    pub formats: Entity,
    /// What the first start runs, step by step.
    pub steps: Vec<(Step, Vec<String>)>,
    /// What records the formats after those.
    pub records: Vec<String>,
    /// What a server must be allowed to do.
    pub rights: &'static str,
    /// What creates an account with only those rights.
    pub grants: Vec<String>,
}

/// What stands for the password of that account.
pub const PASSWORD: &str = "CHANGE-THIS-PASSWORD";

/// A table, key, collection or label.
#[derive(Clone, Debug)]
pub struct Entity {
    /// Its name in the database.
    pub name: String,
    /// The database's word for it, such as `table`.
    pub noun: &'static str,
    /// What it holds.
    pub meaning: &'static str,
    /// Its columns or properties.
    pub fields: Vec<Field>,
    /// Its keys and indexes.
    pub indexes: Vec<Index>,
    /// The step that adds the next fields and indexes.
    adding: Step,
}

/// A column or property.
#[derive(Clone, Debug)]
pub struct Field {
    /// Its name.
    pub name: String,
    /// Its type, as the database spells it.
    pub type_name: String,
    /// Whether it always has a value.
    pub required: bool,
    /// What it holds.
    pub meaning: &'static str,
    /// The step that adds it.
    pub since: Step,
}

/// A key or index.
#[derive(Clone, Debug)]
pub struct Index {
    /// What it enforces.
    pub kind: IndexKind,
    /// The fields that it covers, in order.
    pub fields: &'static [&'static str],
    /// Why it exists.
    pub purpose: &'static str,
    /// The step that adds it.
    pub since: Step,
}

/// What an [`Index`] enforces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum IndexKind {
    /// The primary key.
    Primary,
    /// No two alike.
    Unique,
    /// Nothing: it makes a query quick.
    Lookup,
}

/// A reference or relationship, from one entity to another.
#[derive(Clone, Debug)]
pub struct Link {
    /// The entity at its start.
    pub from: String,
    /// Its name.
    pub label: &'static str,
    /// The entity at its end.
    pub to: String,
    /// Its two cardinalities as Mermaid draws them, such as `||--o{`.
    pub shape: &'static str,
}

/// A statement, and what it is for.
#[derive(Clone, Debug)]
pub struct Statement {
    /// What it does.
    pub purpose: &'static str,
    /// What is sent.
    pub text: String,
}

/// The purposes that most stores share, so that their pages say them alike.
pub mod purpose {
    /// Of `StatisticsStore::save`.
    pub const SAVE: &str = "Save the totals of some writers. A late or repeated write changes nothing, and nor does one under another day.";
    /// Of `StatisticsStore::saved`.
    pub const SAVED: &str =
        "Read a writer's totals. A server that finds less than it saved saves them again.";
    /// Of `StatisticsStore::ping`.
    pub const PING: &str = "Prove that the database takes a write, for `/readyz`.";
    /// Of `MarkStore::set_mark`.
    pub const SET_MARK: &str = "Set a mark.";
    /// Of `MarkStore::marks`.
    pub const MARKS: &str = "Read a page of a list of marks. One mark is read likewise.";
    /// Of `GameLog::append`.
    pub const APPEND: &str = "Append an event, if the log ends with the one that it follows.";
    /// Of `GameLog::read`.
    pub const READ: &str = "Read a game's events. After a refused append, this tells whether an earlier try took its place.";
    /// Of `GameLog::changes`, by time.
    pub const CHANGES: &str = "List changed games, from a little before the last reading.";
    /// Of `Repair::changed_between`.
    pub const CHANGED_BETWEEN: &str = "List games by the time of their last event: for retention, and to enter those from an earlier format.";
    /// Of `Repair::with_former_keys`.
    pub const KEYS: &str =
        "Read the search keys of those games, to see which of format 2 must change.";
}

/// What the marks are, in the same words on every page.
pub mod marks {
    /// Of the entity.
    pub const MEANING: &str = "Deleted games, outages and the last sign of life: each a name with a time, in one of a few lists.";
    /// Of a mark's list.
    pub const LIST: &str = "`deletions`, `latest`, `outages`, or `outages,game=ID` for those that an imported game brought.";
    /// Of its name.
    pub const NAME: &str = "A deleted game's id, what last happened, or when an outage began.";
    /// Of its time.
    pub const AT_MS: &str = "When that happened or ended, in milliseconds since 1970.";
}

/// What the statistics' fields are, in the same words on every page.
pub mod writers {
    /// Of the entity.
    pub const MEANING: &str = "The totals of each writer: one process on one day, or one request with an `Idempotency-Key`.";
    /// Of a writer's id.
    pub const ID: &str = "The writer's id, in 32 hexadecimal digits.";
    /// Of its day.
    pub const DAY: &str =
        "Its day in UTC, such as `2026-12-25`, unless it ran before days were kept.";
}

/// A query for each of the three statistics. `query` is given their metrics and their counters' keys.
pub fn statistics_queries(query: impl Fn(&[&str], &[&str]) -> String) -> Vec<Statement> {
    let questions: [(_, &[_]); 3] = [
        ("How often has each side won?", &["win_distribution"]),
        ("Which pieces have given mate?", &["conquering_pieces"]),
        ("How many boards were invalid, and why?", &["invalid_boards", "invalid_reasons"]),
    ];
    let statement = |(question, metrics): (_, &[_])| {
        let counters = Counter::ALL.iter().filter(|counter| metrics.contains(&counter.metric()));
        Statement::new(question, query(metrics, &Vec::from_iter(counters.map(|it| it.key()))))
    };
    questions.map(statement).into()
}

/// Each step that has statements, with them. Each gets the semicolon that a shell waits for.
pub fn steps(statements: impl Fn(Step) -> Vec<String>) -> Vec<(Step, Vec<String>)> {
    let steps = Step::ALL.iter().map(|&step| (step, ended(statements(step))));
    steps.filter(|(_, statements)| !statements.is_empty()).collect()
}

/// The statements, each with a semicolon.
pub fn ended(statements: impl IntoIterator<Item = String>) -> Vec<String> {
    statements.into_iter().map(|statement| statement + ";").collect()
}

impl Entity {
    /// An entity with no fields yet.
    pub fn new(noun: &'static str, name: impl Into<String>, meaning: &'static str) -> Self {
        let (fields, indexes) = Default::default();
        Self { name: name.into(), noun, meaning, fields, indexes, adding: Step::First }
    }

    /// Makes the fields and indexes that follow part of `step`.
    pub fn since(self, step: Step) -> Self {
        Self { adding: step, ..self }
    }

    /// Whether `step` creates it.
    pub fn is_created_in(&self, step: Step) -> bool {
        self.fields.first().is_some_and(|first| first.since == step)
    }

    /// The fields that `step` adds.
    pub fn fields_of(&self, step: Step) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(move |field| field.since == step)
    }

    /// The keys and indexes that `step` adds.
    pub fn indexes_of(&self, step: Step) -> impl Iterator<Item = &Index> {
        self.indexes.iter().filter(move |index| index.since == step)
    }

    /// Adds a field that always has a value.
    pub fn field(self, name: &str, type_name: &str, meaning: &'static str) -> Self {
        self.with(name, type_name, true, meaning)
    }

    /// Adds a field.
    pub fn with(
        mut self,
        name: &str,
        type_name: &str,
        required: bool,
        meaning: &'static str,
    ) -> Self {
        self.fields.push(Field {
            name: name.into(),
            type_name: type_name.into(),
            required,
            meaning,
            since: self.adding,
        });
        self
    }

    /// Adds a field for each of the codec's `columns`.
    pub fn columns<'a, R: 'a>(
        self,
        columns: impl IntoIterator<Item = &'a Column<R>>,
        type_name: impl Fn(Kind) -> &'static str,
    ) -> Self {
        columns.into_iter().fold(self, |entity, column| {
            entity.with(column.name, type_name(column.kind), column.required, column.meaning)
        })
    }

    /// Adds a field for each counter of the statistics.
    pub fn counters(self, type_name: &str) -> Self {
        let add = |entity: Self, counter: &Counter| {
            entity.field(counter.key(), type_name, counter.meaning())
        };
        Counter::ALL.iter().fold(self, add)
    }

    /// The same, for a store that leaves out a count of zero.
    pub fn sparse_counters(self, type_name: &str) -> Self {
        let add = |entity: Self, counter: &Counter| {
            entity.with(counter.key(), type_name, false, counter.meaning())
        };
        Counter::ALL.iter().fold(self, add)
    }

    /// Adds the fields in which a store records its [formats](crate::format).
    pub fn formats(self, key: &str, type_name: impl Fn(Kind) -> &'static str) -> Self {
        self.field(key, type_name(Kind::Text), "`statistics`, `games`, or a marker of an upgrade: `upgraded_ms`, `catalogued_ms` or `rekeyed_ms`.").field(
            "version",
            type_name(Kind::Integer),
            "The data's format, or the marker's time: the greatest integer once the catalogue is complete. A release refuses a newer format than it knows.",
        )
    }

    /// Adds the fields of the [`Summary`].
    pub fn summary(self, type_name: impl Fn(Kind) -> &'static str) -> Self {
        let integer = type_name(Kind::Integer);
        let entity = self.field(
            "version",
            integer,
            "A new random number with each change, which names the one before as its condition.",
        );
        let list =
            |entity: Self, (name, meaning)| entity.field(name, type_name(Kind::Text), meaning);
        Summary::LISTS.into_iter().fold(entity, list).sparse_counters(integer)
    }

    /// Adds the fields of a mark.
    pub fn marks(self, type_name: impl Fn(Kind) -> &'static str) -> Self {
        self.since(Step::Marks)
            .field("list", type_name(Kind::Text), marks::LIST)
            .field("name", type_name(Kind::Text), marks::NAME)
            .field("at_ms", type_name(Kind::Integer), marks::AT_MS)
    }

    /// Adds the fields and the indexes of a catalogue that lies in the games themselves.
    pub fn catalogue(self, text: &str) -> Self {
        self.with("status", text, false, "`playing` or `over`.")
            .with("place", text, false, "The time of its creation in 13 digits, and then its id.")
            .with("white_key", text, false, "White's name as a search key, or empty.")
            .with("black_key", text, false, "Black's name as a search key, or empty.")
            .with("event_key", text, false, "Its `Event` tag as a search key.")
            .index(IndexKind::Lookup, &["status", "listed", "place"], "The newest games.")
            .index(
                IndexKind::Lookup,
                &["white_key", "status", "listed", "place"],
                "A player's, as White.",
            )
            .index(
                IndexKind::Lookup,
                &["black_key", "status", "listed", "place"],
                "A player's, as Black.",
            )
            .index(IndexKind::Lookup, &["event_key", "status", "listed", "place"], "An event's.")
    }

    /// The name for one of its lookup or unique indexes.
    pub fn index_name(&self, index: &Index) -> String {
        format!("{}_by_{}", self.name, index.fields[0])
    }

    /// Adds a key or index.
    pub fn index(
        mut self,
        kind: IndexKind,
        fields: &'static [&'static str],
        purpose: &'static str,
    ) -> Self {
        self.indexes.push(Index { kind, fields, purpose, since: self.adding });
        self
    }
}

impl Link {
    /// `from` refers to `to`.
    pub fn new(from: &str, shape: &'static str, to: &str, label: &'static str) -> Self {
        Self { from: from.into(), label, to: to.into(), shape }
    }
}

impl Statement {
    /// A statement and its purpose.
    pub fn new(purpose: &'static str, text: impl Into<String>) -> Self {
        Self { purpose, text: text.into() }
    }
}

/// Joins a part for each counter's key with commas.
pub fn each_counter(part: impl Fn(&str) -> String) -> String {
    list(Counter::ALL.iter().map(|counter| part(counter.key())))
}

/// Joins the parts of a statement with commas, a few to a line.
pub fn list<T: AsRef<str>>(parts: impl IntoIterator<Item = T>) -> String {
    let mut text = String::new();
    let mut width = 0;
    for part in parts {
        let part = part.as_ref();
        if width > 0 && width + part.len() > 72 {
            text.push_str(",\n  ");
            width = 0;
        } else if width > 0 {
            text.push_str(", ");
        }
        text.push_str(part);
        width += part.len() + 2;
    }
    text
}
