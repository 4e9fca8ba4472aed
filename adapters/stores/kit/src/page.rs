//! Prints a data model as a page of the manual.

use std::fmt::{self, Display, Formatter};

use checkmate_domain::tally::Counter;

use crate::model::{Entity, Field, IndexKind, Model, Schema, Statement, Topic};

impl Display for Model {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "<!-- Generated from the adapter's definitions by scripts/data-model. -->\n")?;
        writeln!(f, "# Data model: {}\n\n{}", self.title, self.summary)?;
        writeln!(f, "The queries can be pasted into {}.", self.shell)?;
        writeln!(f, "\n## Statistics")?;
        self.topic(&self.statistics, f)?;
        writeln!(f, "\n### The counters\n\n| counter | statistic | meaning |\n|---|---|---|")?;
        for counter in Counter::ALL {
            writeln!(
                f,
                "| `{}` | `{}` | {} |",
                counter.key(),
                counter.metric(),
                counter.meaning()
            )?;
        }
        writeln!(f, "\n## Games")?;
        self.topic(&self.games, f)?;
        self.schema.iter().try_for_each(|schema| self.schema(schema, f))?;
        writeln!(
            f,
            "\n## Writes and reads\n\nThis is what checkmate runs.\n\n### Of the statistics"
        )?;
        self.statements(&self.statistics.operations, f)?;
        writeln!(f, "\n### Of the games")?;
        self.statements(&self.games.operations, f)
    }
}

impl Model {
    fn topic(&self, topic: &Topic, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "\n{}\n", topic.summary)?;
        topic.diagram(f)?;
        self.statements(&topic.queries, f)?;
        topic.entities.iter().try_for_each(|entity| describe(entity, f))
    }

    fn schema(&self, schema: &Schema, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "\n## Formats")?;
        describe(&schema.formats, f)?;
        writeln!(
            f,
            "\n## Schema\n\n`checkmate store migrate` takes the steps that a store lacks, and so does a \
             server as it starts. To make a new store by hand, run every block below in order. Leave an \
             upgrade to checkmate, since it may have data to convert."
        )?;
        let steps = schema.steps.iter().map(|(step, statements)| (step.title(), statements));
        for (title, statements) in steps.chain([("Recording the formats", &schema.records)]) {
            writeln!(f, "\n### {title}")?;
            self.code(&statements.join("\n\n"), f)?;
        }
        writeln!(f, "\n## Rights\n\n{}", schema.rights)?;
        if schema.grants.is_empty() { Ok(()) } else { self.code(&schema.grants.join("\n\n"), f) }
    }

    fn statements(&self, statements: &[Statement], f: &mut Formatter<'_>) -> fmt::Result {
        statements.iter().try_for_each(|Statement { purpose, text }| {
            writeln!(f, "\n{purpose}").and_then(|()| self.code(text, f))
        })
    }

    fn code(&self, text: &str, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "\n```{}\n{}\n```", self.language, text.trim())
    }
}

impl Topic {
    fn diagram(&self, f: &mut Formatter<'_>) -> fmt::Result {
        // Mermaid's attributes are single words.
        let word = |text: &str| {
            text.trim_matches('`')
                .trim_start_matches('[')
                .replace(|c: char| !c.is_ascii_alphanumeric(), "_")
        };
        writeln!(f, "```mermaid\nerDiagram")?;
        // A relationship is drawn as a line, not as a box.
        let is_line = |entity: &Entity| self.links.iter().any(|link| link.label == entity.name);
        for entity in self.entities.iter().filter(|entity| !is_line(entity)) {
            writeln!(f, "  \"{}\" {{", entity.name)?;
            for field in shown_fields(entity) {
                let mut indexes = entity.indexes.iter();
                let index = indexes.find(|index| index.fields.contains(&field.name.as_str()));
                let mark = match index.map(|index| index.kind) {
                    Some(IndexKind::Primary) => " PK",
                    Some(IndexKind::Unique) => " UK",
                    _ => "",
                };
                writeln!(f, "    {} {}{mark}", word(&field.type_name), word(&field.name))?;
            }
            writeln!(f, "  }}")?;
        }
        for link in &self.links {
            writeln!(f, "  \"{}\" {} \"{}\" : \"{}\"", link.from, link.shape, link.to, link.label)?;
        }
        writeln!(f, "```")
    }
}

/// The entity's fields, with one that stands for all the counters.
fn shown_fields(entity: &Entity) -> impl Iterator<Item = Field> {
    entity.fields.iter().filter_map(|field| {
        let key = field.name.rsplit('.').next().unwrap_or_default();
        match Counter::from_key(key) {
            None => Some(field.clone()),
            Some(counter) => (counter == Counter::ALL[0]).then(|| Field {
                name: field.name.replace(key, "COUNTER"),
                meaning: "A field for each of [the counters](#the-counters).",
                ..field.clone()
            }),
        }
    })
}

fn describe(entity: &Entity, f: &mut Formatter<'_>) -> fmt::Result {
    writeln!(f, "\n### `{}` ({})\n\n{}", entity.name, entity.noun, entity.meaning)?;
    if !entity.fields.is_empty() {
        writeln!(f, "\n| field | type | optional | meaning |\n|---|---|---|---|")?;
    }
    for field in shown_fields(entity) {
        let optional = if field.required { "" } else { "yes" };
        writeln!(f, "| `{}` | {} | {optional} | {} |", field.name, field.type_name, field.meaning)?;
    }
    if !entity.indexes.is_empty() {
        writeln!(f, "\n| index on | kind | purpose |\n|---|---|---|")?;
    }
    for index in &entity.indexes {
        let kind = match index.kind {
            IndexKind::Primary => "primary key",
            IndexKind::Unique => "unique",
            IndexKind::Lookup => "lookup",
        };
        writeln!(f, "| `{}` | {kind} | {} |", index.fields.join("`, `"), index.purpose)?;
    }
    Ok(())
}
