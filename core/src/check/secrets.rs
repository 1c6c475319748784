//! `plain-password`: a secret that anyone who can read the file can read.

use super::Checker;
use crate::diagnostic::{Code, Diagnostic, Fix, Remedy};
use crate::dialect::{Document, catalog};
use crate::model::{Topology, numbered};
use crate::syntax::{Change, Entry, Node, Value};

impl Checker<'_> {
    pub(super) fn secrets(&self, topology: &Topology) {
        for node in &topology.nodes {
            let holders = node.capabilities.iter().chain([&**node]);
            self.secrets_in(&node.name, holders.flat_map(|holder| &holder.properties));
        }
        for input in topology.inputs.iter().filter(|input| catalog().is_secret(&input.name)) {
            if let Some(default) =
                input.default.as_ref().filter(|default| is_plain(self.document(input.name.span), default))
            {
                let remedy = Remedy::Changes(default.span().file, vec![Change::Drop(default.span())]);
                let message = format!("the default of `{}` is a secret in plain text", input.name);
                self.add(
                    Diagnostic::new(Code::PlainPassword, default.span(), message)
                        .with_fix(Fix::guess("Remove the default", remedy)),
                );
            }
        }
    }

    fn secrets_in<'e>(&self, node: &str, entries: impl IntoIterator<Item = &'e Entry>) {
        for entry in entries {
            let (document, span) = (self.document(entry.span()), entry.value.span());
            if document.dialect.call(&entry.value).is_some() {
                continue;
            }
            if !(catalog().is_secret(entry.name()) && is_plain(document, &entry.value)) {
                let inner = entry.value.items().iter().chain([&entry.value]).flat_map(Node::entries);
                self.secrets_in(node, inner.collect::<Vec<_>>());
                continue;
            }
            let stem = format!("{node}_{}", entry.name()).replace(|letter: char| !letter.is_alphanumeric(), "_");
            let mut names = numbered(&stem, &stem);
            let input = names.find(|name| !self.inputs.contains_key(name.as_str())).unwrap_or_default();
            let changes = vec![
                Change::Rewrite(span, document.get_input(&input)),
                document.add_input(&input, Value::map([("type", "string".into())])),
            ];
            let fix =
                Fix::guess(format!("Remove it, and read the input `{input}`"), Remedy::Changes(span.file, changes));
            let message = format!("`{}` of `{node}` is a secret in plain text", entry.name());
            self.add(Diagnostic::new(Code::PlainPassword, span, message).with_fix(fix));
        }
    }
}

fn is_plain(document: &Document, value: &Node) -> bool {
    value.text().is_some_and(|text| !text.is_empty())
        && value.boolean().is_none()
        && document.dialect.call(value).is_none()
}
