//! Prints a data model as a page of the manual.

use std::fmt::{self, Display, Formatter};

use crate::model::{Entity, IndexKind, Model, Statement};

impl Display for Model {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "<!-- Generated from the adapter's definitions by scripts/data-model. -->\n")?;
        writeln!(f, "# Data model: {}\n\n{}\n", self.title, self.summary)?;
        self.diagram(f)?;
        writeln!(f, "\n## What is stored")?;
        self.entities.iter().try_for_each(|entity| describe(entity, f))?;
        if !self.steps.is_empty() {
            writeln!(f, "\n## Schema\n\nA start takes the steps that the store lacks, in order.")?;
        }
        for (step, statements) in &self.steps {
            let (title, statements) = (step.title(), statements.join(";\n\n"));
            writeln!(f, "\n### {title}\n\n```{}\n{statements};\n```", self.language)?;
        }
        writeln!(f, "\n## Writes and reads")?;
        self.statements(&self.operations, f)?;
        writeln!(f, "\n## Try it\n\nPaste these into {}.", self.shell)?;
        self.statements(&self.queries, f)
    }
}

impl Model {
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
            for field in &entity.fields {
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

    fn statements(&self, statements: &[Statement], f: &mut Formatter<'_>) -> fmt::Result {
        statements.iter().try_for_each(|Statement { purpose, text }| {
            writeln!(f, "\n{purpose}\n\n```{}\n{}\n```", self.language, text.trim())
        })
    }
}

fn describe(entity: &Entity, f: &mut Formatter<'_>) -> fmt::Result {
    writeln!(f, "\n### `{}` ({})\n\n{}", entity.name, entity.noun, entity.meaning)?;
    if !entity.fields.is_empty() {
        writeln!(f, "\n| field | type | optional | meaning |\n|---|---|---|---|")?;
    }
    for field in &entity.fields {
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
