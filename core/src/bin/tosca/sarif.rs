//! Diagnostics as SARIF 2.1.0, which code-scanning services read.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};
use tosca_analysis::diagnostic::Code;
use tosca_core::Project;
use tosca_core::report::{Class, Diagnostic, Place, Related};
use tosca_syntax::hashed::IndexSet;

use crate::explain;

/// A path as a URI reference.
pub fn uri(path: &str) -> String {
    const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~').remove(b'/');
    let path = utf8_percent_encode(path, RESERVED).to_string();
    if path.starts_with('/') { format!("file://{path}") } else { path }
}

/// In a message, square brackets make a link and braces a placeholder.
fn message(text: &str) -> Value {
    let unlinked = text.replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]");
    json!({"text": unlinked.replace('{', "{{").replace('}', "}}")})
}

fn level(class: Class) -> &'static str {
    match class {
        Class::Error => "error",
        Class::Habit => "warning",
        Class::Advice => "note",
    }
}

fn rule(code: &Code) -> Value {
    json!({
        "id": code.as_str(),
        "shortDescription": {"text": explain::summary(*code) + "."},
        "fullDescription": {"text": explain::rule(*code)},
        "help": {"text": explain::page(*code)},
        "defaultConfiguration": {"level": level(code.class())},
    })
}

/// A file that the log lists: an archive, or one inside the archive at an index.
type Artifact = (String, Option<usize>);

#[derive(Default)]
pub struct Log {
    results: Vec<Value>,
    artifacts: IndexSet<Artifact>,
}

impl Log {
    pub fn add(&mut self, project: &Project, found: &Diagnostic) {
        let text = found.help.as_ref().map_or(found.message.clone(), |help| format!("{}; {help}", found.message));
        let location = self.location(project, &found.place);
        let related = |(id, related): (usize, &Related)| {
            let location = self.location(project, &related.place);
            json!({"id": id, "physicalLocation": location, "message": message(&related.message)})
        };
        let related: Value = found.related.iter().enumerate().map(related).collect();
        self.results.push(json!({
            "ruleId": found.code,
            "level": level(found.class),
            "message": message(&text),
            "locations": [{"physicalLocation": location}],
            "relatedLocations": related,
        }));
    }

    /// A file in an archive is an artifact whose parent is the archive, and whose path starts from there.
    fn location(&mut self, project: &Project, place: &Place) -> Value {
        let Place { file, line, column, end_line, end_column, .. } = place;
        let region = json!({"startLine": line, "startColumn": column, "endLine": end_line, "endColumn": end_column});
        let artifact = match project.archive().filter(|_| project.store().archive.holds(file)) {
            Some((archive, _)) => {
                let (parent, _) = self.artifacts.insert_full((uri(archive), None));
                let inner = format!("/{}", uri(&project.store().archive.whole_name(file)));
                let (index, _) = self.artifacts.insert_full((inner.clone(), Some(parent)));
                json!({"uri": inner, "index": index})
            }
            None => json!({"uri": uri(file)}),
        };
        json!({"artifactLocation": artifact, "region": region})
    }

    pub fn finish(self) -> Value {
        let used = Code::ALL.iter().filter(|code| self.results.iter().any(|result| result["ruleId"] == code.as_str()));
        let driver =
            json!({"name": "tosca", "version": env!("CARGO_PKG_VERSION"), "rules": used.map(rule).collect::<Value>()});
        let artifact = |(uri, parent): &Artifact| match parent {
            Some(parent) => json!({"location": {"uri": uri}, "parentIndex": parent}),
            None => json!({"location": {"uri": uri}}),
        };
        let artifacts: Value = self.artifacts.iter().map(artifact).collect();
        json!({
            "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
            "version": "2.1.0",
            "runs": [{
                "tool": {"driver": driver},
                "columnKind": "unicodeCodePoints",
                "artifacts": artifacts,
                "results": self.results,
            }],
        })
    }
}
