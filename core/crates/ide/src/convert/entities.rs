//! The keys of each entity: kept, renamed, said another way, or retired.

use tosca_analysis::dialect::{Dialect, Written, built_in_import, grammar};
use tosca_analysis::model::Import;
use tosca_syntax::yaml::{Entry, Node, Value};

use super::Pass;

impl Pass<'_> {
    pub(super) fn entity(&mut self, Written { entity, node }: &Written) {
        let target = self.target;
        let to_2_0 = self.target.rules().has_paths;
        // A filter is written anew as a whole, by the entity that has it.
        if **entity == grammar::NODE_FILTER || (**entity == grammar::TRIGGER && !self.trigger(node)) {
            return;
        }
        if **entity == grammar::TOPOLOGY && to_2_0 && node.entry("node_templates").is_none() {
            self.batch.add(node, "node_templates", Value::map([]));
        }
        for entry in node.entries() {
            let key = entry.name();
            let span = entry.key.span();
            let noun = entity.noun;
            let title = target.rules().title;
            match key {
                "tosca_definitions_version" => self.batch.rewrite(entry.value.span(), target.rules().name.into()),
                "imports" => self.imports(entry.value.items()),
                "constraints" if to_2_0 => self.constraints(node, entry),
                "node_filter" | "substitution_filter" if to_2_0 => self.filter(entry, **entity == grammar::ASSIGNMENT),
                "condition" | "filter" | "preconditions" if to_2_0 => {
                    self.retire(span, &format!("{title} writes `{key}` as a function, and it must be written anew"));
                }
                "default" if to_2_0 && entry.value.is_null() => self.batch.remove(span, true),
                "artifacts" if to_2_0 && entry.value.list().is_some() => {
                    let named = entry.value.items().iter().filter_map(Node::only_entry);
                    let artifacts: Vec<_> =
                        named.map(|artifact| (artifact.name(), Value::of(&artifact.value))).collect();
                    if artifacts.len() == entry.value.items().len()
                        && artifacts.iter().all(|(_, file)| file.text().is_some())
                    {
                        self.batch.rewrite(entry.value.span(), Value::map(artifacts));
                    }
                }
                "instance_count" if to_2_0 && **entity == grammar::NODE => self.batch.rewrite(span, "count".into()),
                "occurrences" if to_2_0 && **entity == grammar::NODE => self.node_occurrences(node, entry),
                "directives" => self.directives(entry),
                "attributes" | "properties" | "requirements" if **entity == grammar::SUBSTITUTION => {
                    self.mappings(entry)
                }
                "attributes"
                    if to_2_0 && [&grammar::NODE, &grammar::RELATIONSHIP, &grammar::CAPABILITY].contains(entity) =>
                {
                    self.attribute_values(entry);
                }
                // A key that the old version did not have either has been reported, and stays.
                _ if entity.has(key, target) || !entity.is_known(key) => {}
                "occurrences" if **entity != grammar::REQUIREMENT_DEF => {
                    self.retire(span, &format!("{noun} has no `{key}` in {title}"))
                }
                _ => match entity.successor(key, target).filter(|successor| node.entry(successor).is_none()) {
                    Some(successor) => self.batch.rewrite(span, successor.into()),
                    None if entity.is_habit(key) && !to_2_0 => {}
                    None => self.retire(span, &format!("{noun} has no `{key}` in {title}")),
                },
            }
        }
    }

    /// Without an `instance_count`, there are as many of a node as its `occurrences` ask for at least.
    fn node_occurrences(&mut self, node: &Node, occurrences: &Entry) {
        let least = occurrences.value.items().first().filter(|least| least.text() != Some("1"));
        if let Some(least) = least.filter(|_| node.entry("instance_count").is_none()) {
            self.batch.add(node, "count", Value::of(least));
        }
        self.retire(occurrences.key.span(), "a node template in TOSCA 2.0 has a `count`, but no bounds for it");
    }

    fn imports(&mut self, items: &[Node]) {
        let mut imports = self.document.model.imports.iter().peekable();
        for item in items {
            while let Some(import) = imports.next_if(|import| import.location.span.start < item.span().end) {
                if item.span().contains(import.location.span) {
                    self.import(item, import);
                }
            }
        }
    }

    fn import(&mut self, item: &Node, import: &Import) {
        if self.target.rules().has_paths && built_in_import(import, self.document.dialect).is_some() {
            return self.batch.remove(item.span(), false);
        }
        if item.only_entry().is_some_and(|named| !grammar::IMPORT.is_known(named.name())) {
            let [file, namespace] =
                if self.target.rules().has_paths { ["url", "namespace"] } else { ["file", "namespace_prefix"] };
            let keys = [
                (file, Some(&import.location)),
                ("repository", import.repository.as_ref()),
                (namespace, import.namespace.as_ref()),
            ];
            let long = Value::map(keys.into_iter().filter_map(|(key, name)| Some((key, (&**name?).into()))));
            let is_plain = import.repository.is_none() && import.namespace.is_none();
            self.batch.rewrite(item.span(), if is_plain { (&*import.location).into() } else { long });
        }
    }

    fn directives(&mut self, entry: &Entry) {
        for item in entry.value.items() {
            match item.text() {
                Some("substitutable") => self.batch.rewrite(item.span(), "substitute".into()),
                Some("selectable") => self.batch.rewrite(item.span(), "select".into()),
                _ => {}
            }
        }
    }

    /// 2.0 names an input or output without brackets, and lists requirements in order.
    fn mappings(&mut self, section: &Entry) {
        let mappings = section.value.entries().iter();
        let to_2_0 = self.target.rules().has_paths;
        let target = |mapping: &Entry| mapping.value.get("mapping").unwrap_or(&mapping.value).clone();
        if section.name() == "requirements" {
            let items: Vec<_> =
                mappings.map(|mapping| Value::map([(mapping.name(), Value::of(&target(mapping)))])).collect();
            if to_2_0 && !items.is_empty() {
                self.batch.rewrite(section.value.span(), Value::list(items));
            }
            return;
        }
        for mapping in mappings.collect::<Vec<_>>() {
            match target(mapping).items() {
                [] if self.document.dialect < Dialect::Tosca1_3 => {
                    self.retire(mapping.key.span(), "a mapping to a constant would now name an input")
                }
                _ if !to_2_0 => {}
                [name] => self.batch.rewrite(mapping.value.span(), Value::of(name)),
                [] if mapping.value.text().is_some() => {}
                _ => self.retire(
                    mapping.key.span(),
                    "TOSCA 2.0 maps properties only to inputs, and attributes only to outputs",
                ),
            }
        }
    }

    fn attribute_values(&mut self, section: &Entry) {
        for attribute in section.value.entries() {
            let is_long = attribute.value.entries().iter().all(|part| matches!(part.name(), "value" | "description"));
            if let Some(value) = attribute.value.get("value").filter(|_| is_long) {
                self.batch.rewrite(attribute.value.span(), self.value(value));
                if let Some(description) = attribute.value.get("description").and_then(Node::text) {
                    self.note(
                        attribute.key.span(),
                        format!("an assignment has no description in TOSCA 2.0; it was `{}`", description.trim()),
                    );
                }
            }
        }
    }

    /// Whether the trigger has an equivalent. Before 1.3 its action could take any form.
    fn trigger(&mut self, node: &Node) -> bool {
        let event = node.entry("event").or(node.entry("event_type"));
        let name = event.and_then(|event| event.value.get("type").unwrap_or(&event.value).text());
        match (event, name, node.get("action").and_then(Node::list)) {
            (Some(event), Some(name), Some(_)) => {
                self.batch.rewrite(event.value.span(), name.into());
                true
            }
            _ => {
                self.retire(node.span(), "a trigger now has an `event`, and a list of activities as its `action`");
                false
            }
        }
    }
}
