//! `plain-password`: a secret that anyone who can read the file can read.

use tosca_syntax::yaml::{Change, Entry, Node, Value};

use super::Checker;
use crate::diagnostic::{Code, Diagnostic, Fix, Remedy};
use crate::dialect::{Document, catalog};
use crate::model::{TopologyTemplate, numbered};

impl Checker<'_> {
    pub(super) fn secrets(&self, topology: &TopologyTemplate) {
        for node in &topology.nodes {
            let holders = node.capabilities.iter().chain([&**node]);
            self.secrets_in(&node.name, holders.flat_map(|holder| &holder.properties));
        }
        for input in &topology.inputs {
            let Some(default) = &input.default else { continue };
            let Some(secret) = first_secret(self.document(input.name.span), &input.name, default) else { continue };
            let remedy = Remedy::Changes(default.span().file, vec![Change::Drop(default.span())]);
            let verb = if secret.span() == default.span() { "is" } else { "holds" };
            let message = format!("the default of `{}` {verb} a secret in plain text", input.name);
            self.add(
                Diagnostic::new(Code::PlainPassword, secret.span(), message)
                    .with_fix(Fix::guess("Remove the default", remedy)),
            );
        }
    }

    fn secrets_in<'e>(&self, node: &str, entries: impl IntoIterator<Item = &'e Entry>) {
        for entry in entries {
            let document = self.document(entry.span());
            let span = entry.value.span();
            if document.dialect.call(&entry.value).is_some() {
                continue;
            }
            if !(catalog().is_secret(entry.name()) && is_plain(document, &entry.value)) {
                self.secrets_in(node, entry.value.entries());
                entry.value.items().iter().for_each(|item| self.secrets_in(node, item.entries()));
                continue;
            }
            let stem = format!("{node}_{}", entry.name()).replace(|letter: char| !letter.is_alphanumeric(), "_");
            let mut names = numbered(&stem, &stem);
            let input = names.find(|name| !self.resolver.inputs.contains_key(name.as_str())).unwrap_or_default();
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

/// The first secret in plain text in the value of `name`, at any depth.
fn first_secret<'n>(document: &Document, name: &str, value: &'n Node) -> Option<&'n Node> {
    if document.dialect.call(value).is_some() {
        return None;
    }
    if is_plain(document, value) {
        return catalog().is_secret(name).then_some(value);
    }
    let items = value.items().iter().map(|item| ("", item));
    let mut inner = items.chain(value.entries().iter().map(|entry| (entry.name(), &entry.value)));
    inner.find_map(|(name, value)| first_secret(document, name, value))
}

fn is_plain(document: &Document, value: &Node) -> bool {
    value.text().is_some_and(|text| !text.is_empty())
        && value.boolean().is_none()
        && document.dialect.call(value).is_none()
}
