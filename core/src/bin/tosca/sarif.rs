//! Diagnostics as SARIF 2.1.0, which code-scanning services read.

use serde_json::{Value, json};
use tosca_core::internal::Code;
use tosca_core::report::{Class, Diagnostic, Place, Related};

use crate::explain;

/// A path as a URI reference.
fn uri(path: &str) -> String {
    let encoded = |byte: u8| {
        if byte.is_ascii_alphanumeric() || b"-._~/".contains(&byte) {
            char::from(byte).into()
        } else {
            format!("%{byte:02X}")
        }
    };
    let path: String = path.bytes().map(encoded).collect();
    if path.starts_with('/') { format!("file://{path}") } else { path }
}

/// In a message, square brackets make a link and braces a placeholder.
fn message(text: &str) -> Value {
    let unlinked = text.replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]");
    json!({"text": unlinked.replace('{', "{{").replace('}', "}}")})
}

fn location(place: &Place) -> Value {
    let Place { line, column, end_line, end_column, .. } = place;
    let region = json!({"startLine": line, "startColumn": column, "endLine": end_line, "endColumn": end_column});
    json!({"artifactLocation": {"uri": uri(&place.file)}, "region": region})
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
        "help": {"text": explain::page(*code)},
        "defaultConfiguration": {"level": level(code.class())},
    })
}

fn related((id, related): (usize, &Related)) -> Value {
    json!({"id": id, "physicalLocation": location(&related.place), "message": message(&related.message)})
}

fn result(found: &Diagnostic) -> Value {
    let text = found.help.as_ref().map_or(found.message.clone(), |help| format!("{}; {help}", found.message));
    json!({
        "ruleId": found.code,
        "level": level(found.class),
        "message": message(&text),
        "locations": [{"physicalLocation": location(&found.place)}],
        "relatedLocations": found.related.iter().enumerate().map(related).collect::<Value>(),
    })
}

pub fn log(diagnostics: &[Diagnostic]) -> Value {
    let used = Code::ALL.iter().filter(|code| diagnostics.iter().any(|found| found.code == code.as_str()));
    let driver =
        json!({"name": "tosca", "version": env!("CARGO_PKG_VERSION"), "rules": used.map(rule).collect::<Vec<_>>()});
    let results: Value = diagnostics.iter().map(result).collect();
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{"tool": {"driver": driver}, "columnKind": "unicodeCodePoints", "results": results}],
    })
}
