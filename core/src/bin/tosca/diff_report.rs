//! What `tosca diff` prints.

use std::fmt::Write;

use serde_json::{Value, json};
use tosca_analysis::diagnostic::counted;
use tosca_analysis::model::Item;
use tosca_core::{Project, versions};
use tosca_ide::diff::{Changed, Difference, ValueChange};
use tosca_syntax::yaml::Step;

use crate::commands::pretty;
use crate::{DiffFormat, render};

const SAME: &str = "The meaning is the same";

pub enum TemplateDiff<'a> {
    /// Only one version has it.
    Whole(String, Difference),
    Changed {
        name: String,
        versions: [&'a Project; 2],
        changes: Vec<Changed>,
    },
}

pub fn report(templates: &[TemplateDiff<'_>], format: DiffFormat) -> String {
    let count = templates
        .iter()
        .map(|template| if let TemplateDiff::Changed { changes, .. } = template { changes.len() } else { 1 })
        .sum();
    let sum = if count == 0 { SAME.into() } else { counted(count, "change") };
    match format {
        DiffFormat::Text => templates.iter().map(text).collect::<String>() + &sum + "\n",
        DiffFormat::Markdown => format!("**{sum}**\n{}", templates.iter().map(markdown).collect::<String>()),
        DiffFormat::Json => pretty(&json!({"changes": templates.iter().flat_map(records).collect::<Vec<_>>()})),
    }
}

fn sign(difference: Difference) -> char {
    ['+', '-', '~'][difference as usize]
}

fn inner_values(change: &Changed) -> impl Iterator<Item = (String, [String; 2])> {
    change
        .values
        .iter()
        .filter(|value| !value.path.is_empty() || change.difference == Difference::Changed)
        .map(ValueChange::worded)
}

fn text(template: &TemplateDiff<'_>) -> String {
    let mut lines = Vec::new();
    match template {
        TemplateDiff::Whole(name, difference) => lines.push(format!("{} template `{name}`", sign(*difference))),
        TemplateDiff::Changed { changes, .. } => {
            for change in changes {
                lines.push(format!(
                    "{} {}  {}:{}",
                    sign(change.difference),
                    change.title,
                    change.line.0,
                    change.line.1
                ));
                lines.extend(
                    inner_values(change).map(|(path, [before, after])| format!("    {path}: {before} → {after}")),
                );
            }
        }
    }
    lines.iter().map(|line| render::inert(line) + "\n").collect()
}

/// A code span, in which nothing is markup, a link or a mention.
fn code(text: &str) -> String {
    let fence = "`".repeat(1 + text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0));
    let room = if text.contains('`') || text.is_empty() { " " } else { "" };
    format!("{fence}{room}{}{room}{fence}", render::inert(text))
}

fn markdown(template: &TemplateDiff<'_>) -> String {
    let (name, [old, new], changes) = match template {
        TemplateDiff::Whole(name, difference) => {
            return format!("\n### {}\n\nThis template was {}.\n", code(name), difference.as_str());
        }
        TemplateDiff::Changed { name, versions, changes } => (name, versions, changes),
    };
    let mut out = format!("\n### {}\n\n", code(name));
    for change in changes {
        let place = code(&format!("{}:{}", change.line.0, change.line.1));
        let name = match &change.item {
            Item::Edge(source, _) => format!("wire of {}", code(source)),
            other => [Some(other.noun()), other.name().map(code)].into_iter().flatten().collect::<Vec<_>>().join(" "),
        };
        _ = writeln!(out, "- **{}** {name}, at {place}", change.difference.as_str());
        inner_values(change).for_each(|(path, [before, after])| {
            _ = writeln!(out, "  - {}: {} → {}", code(&path), code(&before), code(&after))
        });
    }
    out.extend(versions::mermaid(old, new, changes).map(|picture| format!("\n```mermaid\n{picture}```\n")));
    out
}

/// One for each value.
fn records(template: &TemplateDiff<'_>) -> Vec<Value> {
    let (name, changes) = match template {
        TemplateDiff::Whole(name, difference) => {
            return vec![
                json!({"kind": difference.as_str(), "item": "file", "path": [], "before": null, "after": null, "template": name, "file": name, "line": 1}),
            ];
        }
        TemplateDiff::Changed { name, changes, .. } => (name, changes),
    };
    let record = |change: &Changed, ValueChange { path, before, after }: &ValueChange| {
        let path: Vec<_> = path
            .iter()
            .map(|step| if let Step::Index(index) = step { json!(index) } else { json!(step.to_string()) })
            .collect();
        let (file, line) = &change.line;
        let mut record = json!({
            "kind": change.difference.as_str(), "item": change.item.to_json(), "path": path, "before": before, "after": after,
            "template": name, "file": file, "line": line,
        });
        change.topology.iter().for_each(|topology| record["topology"] = json!(topology));
        record
    };
    changes.iter().flat_map(|change| change.values.iter().map(move |value| record(change, value))).collect()
}
