//! The functions that a field could hold, and values that become inputs or artifacts.

use super::{Assistant, Field, explained};
use crate::dialect::{Document, catalog};
use crate::edit::{Op, check_new};
use crate::model::{Item, Kind, Part, numbered};
use crate::source::path;
use crate::syntax::{Step, Value};
use crate::types::{Features, Shape, TypeId};

#[derive(Clone, Debug, PartialEq)]
pub struct Function {
    /// The call, as it will be written.
    pub yaml: String,
    /// What it reads: "db · port".
    pub label: String,
    pub detail: String,
}

impl Assistant<'_> {
    /// Those in scope that every word of a search is in, the nearest first.
    pub fn functions(self, field: &Field, search: &str, most: usize) -> Vec<Function> {
        let (graph, Some((document, _))) = (self.graph, self.graph.home(&field.item)) else { return Vec::new() };
        let rules = document.rules();
        let call = |name: &str, arguments: Value, label: String, detail: &str| Function {
            yaml: document.function(name, arguments).to_string(),
            label,
            detail: detail.into(),
        };
        let inputs = graph.parts(Part::Input).map(|name| call("get_input", (**name).into(), name.to_string(), "input"));
        let of_node = |start: &[&'static str], node: usize| (start.to_vec(), graph.nodes[node].features.clone());
        let edge = graph.edge_of(&field.item);
        let own = field
            .item
            .name()
            .filter(|_| matches!(field.item, Item::Part(Part::Node, _)))
            .and_then(|name| graph.find(name));
        let mut starts = Vec::new();
        starts.extend(own.map(|node| of_node(&["SELF"], node)));
        starts.extend(
            own.and_then(|node| graph.host(node))
                .filter(|_| rules.has_ports && !rules.has_paths)
                .map(|host| of_node(&["HOST"], host)),
        );
        starts.extend(graph.type_of(&field.item).map(|id| (vec!["SELF"], graph.types.features(Some(id)).clone())));
        if let Some(edge) = edge {
            let [source, target] =
                [["SELF", "SOURCE"], ["SELF", "TARGET"]].map(|start| start[usize::from(!rules.has_paths)..].to_vec());
            starts.extend(
                [of_node(&source, edge.source)]
                    .into_iter()
                    .chain(edge.target_node().map(|node| of_node(&target, node))),
            );
            starts.extend(rules.has_ports.then(|| (vec!["SELF"], graph.relationship_features(&edge.need))));
        }
        let others = graph
            .nodes
            .iter()
            .enumerate()
            .filter(|(index, _)| Some(*index) != own)
            .map(|(_, node)| (vec![node.name().as_str()], node.features.clone()));
        let is_itself =
            |path: &[&str]| path[0] == "SELF" && path.len() == 2 && field.path == ["properties".into(), path[1].into()];
        let queries = starts.into_iter().chain(others).flat_map(|(start, features)| {
            let mut found = Vec::new();
            self.members(document, &start, &features, &mut |name, path| {
                let detail = name.trim_start_matches("get_");
                found.extend((!is_itself(path)).then(|| {
                    call(name, Value::list(path.iter().map(|step| (*step).into())), path.join(" · "), detail)
                }));
            });
            found
        });
        let secret = Some(search.trim())
            .filter(|name| !name.is_empty() && !"get_secret".contains(name) && !name.contains(' '))
            .unwrap_or(&field.name);
        let general = [("get_secret", secret.into()), ("concat", Value::list([field.value(&field.text), "".into()]))];
        let general =
            general.into_iter().filter(|(name, _)| document.dialect.functions().any(|known| known.name == *name));
        let general = general.map(|(name, arguments)| {
            call(
                name,
                arguments,
                if name == "get_secret" { format!("secret {secret}") } else { name.into() },
                explained(name),
            )
        });
        let matches = |function: &Function| super::answers(search, [&function.yaml, &function.detail]);
        let (early, late): (Vec<_>, Vec<_>) = general.partition(|_| search.is_empty());
        inputs.chain(early).chain(queries).chain(late).filter(matches).take(most).collect()
    }

    /// Each function and path that reads something of these features.
    fn members(self, document: &Document, start: &[&str], features: &Features, found: &mut dyn FnMut(&str, &[&str])) {
        for (function, table) in [("get_attribute", &features.attributes), ("get_property", &features.properties)] {
            table.keys().for_each(|name| found(function, &[start, &[name]].concat()));
        }
        for (name, def) in &features.capabilities {
            let step = ["CAPABILITY", name];
            self.members(
                document,
                &[start, &step[usize::from(!document.rules().has_paths)..]].concat(),
                &self.graph.types.capability_features(def),
                found,
            );
        }
    }

    /// A new input of the field's type, and the field reading it. Its value becomes the default, unless it is a secret.
    pub fn making_input(self, field: &Field) -> Option<(String, Vec<Op>)> {
        let (graph, types, main) = (self.graph, &self.graph.types, self.graph.types.workspace.main());
        if matches!(field.item, Item::Type(..) | Item::Part(Part::Input | Part::Output, _)) || field.is_call {
            return None;
        }
        let key = field.path.iter().rev().find(|step| matches!(step, Step::Key(_)))?;
        let stem = field
            .item
            .name()
            .map_or(key.to_string(), |owner| format!("{owner}_{key}"))
            .replace(|letter: char| !letter.is_alphanumeric(), "_");
        let name =
            numbered(&stem, &stem).find(|name| check_new(graph, &Item::Part(Part::Input, name.clone())).is_ok())?;
        let spelt = |shape: &Shape<'_>| {
            let name = shape.name?;
            Some(Value::from(types.find(Kind::Data, Some(name)).map_or(&**name, |id| types.full_name(id))))
        };
        let shape = field.typing.as_ref().map(|typing| self.shape(typing));
        let entries =
            shape.as_ref().filter(|_| main.rules().has_ports).and_then(|shape| spelt(&types.entry_shape(shape)));
        let fallback =
            field.typing.as_ref().filter(|typing| typing.1 == 0).and_then(|typing| typing.0.fallback()).map(Value::of);
        let (document, base) = graph.home(&field.item)?;
        let given = document
            .address(&[base, field.path.clone()].concat())
            .ok()?
            .node
            .filter(|node| !node.is_null())
            .map(Value::of);
        let keys = [
            ("type", shape.as_ref().and_then(spelt)),
            ("entry_schema", entries.map(|name| Value::map([("type", name)]))),
            ("description", Some(field.description.as_str()).filter(|text| !text.is_empty()).map(Value::from)),
            ("default", given.or(fallback).filter(|_| !field.is_secret && !catalog().is_secret(&field.name))),
        ];
        let yaml = Value::map(keys.into_iter().filter_map(|(key, value)| Some((key, value?)))).to_yaml();
        let add = Op::add_yaml(Item::Part(Part::Input, name.clone()), yaml);
        let read = Op::set_yaml(field.item.clone(), field.path.clone(), main.get_input(&name).to_string());
        Some((name, vec![add, read]))
    }

    /// Where a file goes that is attached to a group of artifacts, and the operation that names it there.
    pub fn attaching(self, group: &Field, file_name: &str) -> Option<(String, Op)> {
        let (types, document) = (&self.graph.types, self.graph.home(&group.item)?.0);
        let (stem, extension) =
            file_name.rsplit_once('.').map_or((file_name, String::new()), |(stem, end)| (stem, format!(".{end}")));
        let here = path::folder(&document.path);
        let file = numbered(stem, stem)
            .map(|stem| format!("artifacts/{stem}{extension}"))
            .find(|file| !self.library.exists(&path::join(here, file)))?;
        let stem = stem.replace(|letter: char| !letter.is_alphanumeric(), "_");
        let name = numbered(&stem, &stem).find(|name| group.children.iter().all(|child| child.name != *name))?;
        let all = || types.ids().filter(|id| types.def(*id).kind == Kind::Artifact && types.spelling(*id).is_some());
        let takes = |id: &TypeId| {
            let listed = self
                .graph
                .home(&self.graph.type_item(*id))
                .and_then(|(document, path)| document.root.as_ref()?.at(&path)?.get("file_ext"));
            listed.is_some_and(|listed| listed.items().iter().any(|known| known.text() == extension.get(1..)))
        };
        let id = all().find(takes).or_else(|| all().find(|id| types.short_name(*id) == "File"));
        let keys = id
            .map(|id| ("type", types.full_name(id).as_str().into()))
            .into_iter()
            .chain([("file", file.as_str().into())]);
        let op = Op::set_yaml(group.item.clone(), super::forms::below(&group.path, &name), Value::map(keys).to_yaml());
        Some((path::join(here, &file), op))
    }
}
