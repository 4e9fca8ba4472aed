//! A tree as problemists write it: the side that begins has the numbers, from 1.

use std::io::{self, Write};

use checkmate_documents::position::MoveDocument;
use checkmate_documents::solver::{BranchDocument, SolutionDocument};
use checkmate_domain::solver::{Goal, Question};

use crate::each_board::numbered_from;

pub(super) fn write_tree(
    out: &mut impl Write,
    solution: &SolutionDocument,
    question: Question,
) -> io::Result<()> {
    let mut writer = Writer { out, is_proof: question.takes_any() };
    if let Some(set_play) = solution.set_play.as_ref().filter(|list| !list.is_empty()) {
        writeln!(writer.out, "  set play:")?;
        writer.defences(set_play, 1, 4)?;
    }
    if let Some(tries) = solution.tries.as_ref().filter(|list| !list.is_empty()) {
        writeln!(writer.out, "  tries:")?;
        tries.iter().try_for_each(|attack| writer.attack(attack, "?", 1, 4))?;
    }
    if let Some(tree) = solution.tree.as_ref().filter(|list| !list.is_empty()) {
        writeln!(writer.out, "  {}:", if writer.is_proof { "proof" } else { "solution" })?;
        match question.stipulation().goal {
            Goal::Mated => writer.defences(tree, 1, 4)?,
            _ => tree.iter().try_for_each(|key| writer.attack(key, "!", 1, 4))?,
        }
    }
    if solution.tree_complete == Some(false) {
        writeln!(out, "  the tree is cut short, by time or by its size")?;
    }
    Ok(())
}

pub(super) fn write_help_set_play(
    out: &mut impl Write,
    solution: &SolutionDocument,
    first_ply: u64,
) -> io::Result<()> {
    let set_play = solution.set_play.iter().flatten().rev();
    let mut open: Vec<(Vec<MoveDocument>, _)> = set_play.map(|first| (Vec::new(), first)).collect();
    while let Some((mut line, branch)) = open.pop() {
        line.push(branch.played.clone());
        if branch.replies.is_empty() {
            writeln!(out, "  set play: {}", numbered_from(first_ply, &line))?;
        }
        open.extend(branch.replies.iter().rev().map(|reply| (line.clone(), reply)));
    }
    Ok(())
}

struct Writer<'a, W> {
    out: &'a mut W,
    is_proof: bool,
}

impl<W: Write> Writer<'_, W> {
    fn attack(
        &mut self,
        attack: &BranchDocument,
        mark: &str,
        number: u32,
        indent: usize,
    ) -> io::Result<()> {
        let threats = attack.threats.as_deref().unwrap_or_default();
        let is_quiet = !attack.played.san.ends_with(['+', '#']);
        let remark = match threats {
            [] if is_quiet && !self.is_proof && !attack.replies.is_empty() => {
                " zugzwang".to_owned()
            }
            [] => String::new(),
            _ if are_last(threats) => format!(" threat: {}. {}", number + 1, joined(threats)),
            _ => " threat:".to_owned(),
        };
        writeln!(self.out, "{:indent$}{number}. {}{mark}{remark}", "", attack.played.san)?;
        for threat in threats.iter().filter(|_| !are_last(threats)) {
            self.attack(threat, "", number + 1, indent + 4)?;
        }
        self.defences(&attack.replies, number, indent + 2)?;
        match &attack.refutation {
            Some(only) => writeln!(self.out, "{:indent$}  but {number}... {}!", "", only.san),
            None => Ok(()),
        }
    }

    /// A defence that does nothing about the threat is left out, as is usual.
    fn defences(
        &mut self,
        defences: &[BranchDocument],
        number: u32,
        indent: usize,
    ) -> io::Result<()> {
        for defence in defences.iter().filter(|defence| defence.allows_threat.is_none()) {
            let attacks = &defence.replies[..];
            let dual = if attacks.len() > 1 { " (dual)" } else { "" };
            write!(self.out, "{:indent$}{}... {}", "", number, defence.played.san)?;
            if !attacks.is_empty() && are_last(attacks) {
                writeln!(self.out, " {}. {}{dual}", number + 1, joined(attacks))?;
                continue;
            }
            writeln!(self.out, "{dual}")?;
            for attack in attacks {
                self.attack(attack, "", number + 1, indent + 2)?;
            }
        }
        Ok(())
    }
}

fn are_last(attacks: &[BranchDocument]) -> bool {
    attacks.iter().all(|attack| attack.replies.is_empty())
}

fn joined(attacks: &[BranchDocument]) -> String {
    attacks.iter().map(|attack| attack.played.san.as_str()).collect::<Vec<_>>().join(", ")
}
