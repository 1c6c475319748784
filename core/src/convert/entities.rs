//! The keys of each entity: kept, renamed, said another way, or retired.

use super::Pass;
use crate::dialect::{Dialect, Written, built_in_import, grammar};
use crate::model::{Kind, Members};
use crate::syntax::{Entry, Node, Value};
use crate::types::Features;

fn once() -> Value {
    Value::list(["1", "1"].map(|bound| Value::Plain(bound.into()))).in_flow()
}

impl Pass<'_> {
    pub(super) fn entity(&mut self, Written { entity, node }: &Written) {
        let (target, to_2_0) = (self.target, self.target.rules().has_paths);
        // A filter is written anew as a whole, by the entity that has it.
        if **entity == grammar::NODE_FILTER || (**entity == grammar::TRIGGER && !self.trigger(node)) {
            return;
        }
        if **entity == grammar::TOPOLOGY && to_2_0 && node.entry("node_templates").is_none() {
            self.revision.add(node, "node_templates", Value::map([]));
        }
        for entry in node.entries() {
            let (key, span) = (entry.name(), entry.key.span());
            let (noun, title) = (entity.noun, target.rules().title);
            match key {
                "tosca_definitions_version" => self.revision.rewrite(entry.value.span(), target.rules().name.into()),
                "imports" => entry.value.items().iter().for_each(|item| self.import(item)),
                "constraints" if to_2_0 => self.constraints(node, entry),
                "node_filter" | "substitution_filter" if to_2_0 => self.filter(entry, **entity == grammar::ASSIGNMENT),
                "condition" | "filter" | "preconditions" if to_2_0 => {
                    self.retire(span, &format!("{title} writes `{key}` as a function, and it must be written anew"));
                }
                "default" if to_2_0 && entry.value.is_null() => self.revision.remove(span, true),
                "artifacts" if to_2_0 && entry.value.list().is_some() => {
                    let named = entry.value.items().iter().filter_map(Node::only_entry);
                    let artifacts: Vec<_> =
                        named.map(|artifact| (artifact.name(), Value::of(&artifact.value))).collect();
                    if artifacts.len() == entry.value.items().len()
                        && artifacts.iter().all(|(_, file)| file.text().is_some())
                    {
                        self.revision.rewrite(entry.value.span(), Value::map(artifacts));
                    }
                }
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
                    Some(successor) => self.revision.rewrite(span, successor.into()),
                    None if entity.is_habit(key) && !to_2_0 => {}
                    None => self.retire(span, &format!("{noun} has no `{key}` in {title}")),
                },
            }
        }
    }

    fn import(&mut self, item: &Node) {
        let import = self.document.model.imports.iter().find(|import| item.span().contains(import.location.span));
        let Some(import) = import else { return };
        if self.target.rules().has_paths && built_in_import(import, self.document.dialect).is_some() {
            return self.revision.remove(item.span(), false);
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
            self.revision.rewrite(item.span(), if is_plain { (&*import.location).into() } else { long });
        }
    }

    fn directives(&mut self, entry: &Entry) {
        for item in entry.value.items() {
            match item.text() {
                Some("substitutable") => self.revision.rewrite(item.span(), "substitute".into()),
                Some("selectable") => self.revision.rewrite(item.span(), "select".into()),
                _ => {}
            }
        }
    }

    /// 2.0 names an input or output without brackets, and lists requirements in order.
    fn mappings(&mut self, section: &Entry) {
        let (mappings, to_2_0) = (section.value.entries().iter(), self.target.rules().has_paths);
        let target = |mapping: &Entry| mapping.value.get("mapping").unwrap_or(&mapping.value).clone();
        if section.name() == "requirements" {
            let items: Vec<_> =
                mappings.map(|mapping| Value::map([(mapping.name(), Value::of(&target(mapping)))])).collect();
            if to_2_0 && !items.is_empty() {
                self.revision.rewrite(section.value.span(), Value::list(items));
            }
            return;
        }
        for mapping in mappings.collect::<Vec<_>>() {
            match target(mapping).items() {
                [] if self.document.dialect < Dialect::Tosca1_3 => {
                    self.retire(mapping.key.span(), "a mapping to a constant would now name an input")
                }
                _ if !to_2_0 => {}
                [name] => self.revision.rewrite(mapping.value.span(), Value::of(name)),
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
                self.revision.rewrite(attribute.value.span(), self.value(value));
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
                self.revision.rewrite(event.value.span(), name.into());
                true
            }
            _ => {
                self.retire(node.span(), "a trigger now has an `event`, and a list of activities as its `action`");
                false
            }
        }
    }

    /// What a type's definitions take for granted in their version must be said in the target's.
    pub(super) fn definitions(&mut self) {
        let (types, file) = (self.types, self.document.file);
        for id in types.ids().filter(|id| types.document(*id).file == file) {
            let root = Features { complete: types.is_rooted(id), ..Features::default() };
            let (members, inherited) =
                (&types.def(id).members, types.parent(id).map_or(&root, |parent| types.features(Some(parent))));
            self.defaults(members);
            members.capabilities.iter().for_each(|capability| self.defaults(&capability.members));
            if self.target.rules().has_paths {
                self.requirements(members, inherited);
                self.interface_types(members, inherited);
            }
        }
    }

    /// Before 1.3 a value alone is a default, and since then it is fixed.
    fn defaults(&mut self, members: &Members) {
        let bare = members.properties.iter().filter(|def| def.bare && !self.document.rules().strict_refinement);
        for value in bare.filter_map(|def| def.value.as_ref()).collect::<Vec<_>>() {
            self.revision.rewrite(value.span(), Value::map([("default", self.value(value))]));
        }
    }

    /// In 1.x an interface's name often stands for its type.
    fn interface_types(&mut self, members: &Members, inherited: &Features) {
        for name in members.interfaces.iter().filter(|def| def.type_name.is_none()).map(|def| &def.name) {
            let is_new = !inherited.interfaces.contains_key(self.normative_interface(name).unwrap_or(name));
            if let Some(body) = self.revision.value(name.span).filter(|_| is_new && inherited.complete)
                && let Some(type_name) = self.renamed(name, &[Kind::Interface])
            {
                self.revision.add(body, "type", type_name.as_str().into());
            }
        }
    }

    /// A requirement occurs once in 1.x unless it says otherwise, and any number of times in 2.0.
    fn requirements(&mut self, members: &Members, inherited: &Features) {
        for def in members.requirements.iter().filter(|def| !inherited.requirements.contains_key(&def.name.text)) {
            let Some(body) = self.revision.value(def.name.span) else { continue };
            if let (Some(name), Some(_)) = (&def.capability, body.text()) {
                let capability = self.renamed(name, &[Kind::Capability]).unwrap_or_else(|| name.to_string());
                let long = Value::map([("capability", capability.as_str().into()), ("count_range", once())]);
                self.revision.rewrite(body.span(), long);
                continue;
            }
            if def.capability.is_none() {
                let any = self.in_profile("Node");
                self.revision.add(body, "capability", any.as_str().into());
            }
            if def.occurrences.is_none() {
                self.revision.add(body, "count_range", once());
            }
        }
    }
}
