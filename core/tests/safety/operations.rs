//! Random operations on any template, each with what it is meant to do.

use std::sync::LazyLock;

use fastrand::Rng;
use serde_json::{Value, json};

use crate::meaning::{Intent, Path, at, below, members};
use crate::templates::{Dialect, pick};

/// Texts that YAML would misread if they were written as they are.
static AWKWARD: LazyLock<Vec<String>> = LazyLock::new(|| serde_json::from_str(include_str!("awkward.json")).unwrap());

pub struct Chooser<'a> {
    pub rng: &'a mut Rng,
    pub file: &'a Value,
    pub dialect: Dialect,
}

pub type Choice = Option<(Value, Intent)>;

impl Chooser<'_> {
    /// `None` if the file has nothing for the kind of operation that was drawn.
    pub fn operation(&mut self) -> Choice {
        match self.rng.usize(..22) {
            0..=2 => self.set_property(),
            3 => self.unset_property(),
            4..=5 => self.set_inside(),
            6 => self.unset_inside(),
            7 => self.add_node(),
            8 => self.remove_node(),
            9 => self.connect(),
            10 => self.disconnect(),
            11 => self.add(),
            12 => self.remove(),
            13..=14 => self.rename(),
            15 => self.change_type(),
            16 => self.describe(),
            17..=20 => self.in_workflow(),
            _ => Some((
                json!({"op": "move_node", "node": self.node()?.0, "x": self.rng.i32(-99..99), "y": 20}),
                Intent::Nothing,
            )),
        }
    }

    pub fn section(&self, key: &str) -> Path {
        let outer = self.dialect.topology_key().filter(|_| !key.ends_with("_types"));
        outer.into_iter().chain([key]).map(Value::from).collect()
    }

    pub fn get(&self, path: &[Value]) -> &Value {
        at(self.file, path).unwrap_or(&Value::Null)
    }

    /// The key and path of one of a map's entries.
    pub fn entry(&mut self, map: &[Value]) -> Option<(String, Path)> {
        let keys: Vec<_> = self
            .get(map)
            .as_object()?
            .keys()
            .filter(|key| !key.contains(char::is_control) && !key.trim().is_empty())
            .cloned()
            .collect();
        self.rng.choice(keys).map(|key| (key.clone(), below(map, key)))
    }

    pub fn node(&mut self) -> Option<(String, Path)> {
        self.entry(&self.section("node_templates")).filter(|(_, path)| self.get(path).is_object())
    }

    pub fn name(&mut self) -> String {
        // A reader that is told nothing of quotes takes `<<` for a merge.
        let names: Vec<_> = AWKWARD
            .iter()
            .filter(|name| !name.trim().is_empty() && !name.contains(char::is_control) && *name != "<<")
            .collect();
        if self.rng.bool() { pick(self.rng, &names).clone() } else { format!("new_{}", self.rng.usize(..100)) }
    }

    fn value(&mut self, depth: usize) -> Value {
        match self.rng.usize(..if depth == 0 { 4 } else { 6 }) {
            0 => pick(self.rng, &[json!(0), json!(-7), json!(1.5), json!(1e30), json!(true), json!(null)]),
            1..=3 => pick(self.rng, &AWKWARD).into(),
            4 => (0..self.rng.usize(..3)).map(|_| self.value(depth - 1)).collect(),
            _ => (0..self.rng.usize(..3)).map(|_| (self.name(), self.value(depth - 1))).collect(),
        }
    }

    /// A value as an operation gives it, and as the file must hold it.
    fn given(&mut self) -> (Value, Value) {
        let value = self.value(2);
        let escaped = value.as_str().filter(|text| text.starts_with('$') && self.dialect == Dialect::Tosca2);
        (value.clone(), escaped.map_or(value.clone(), |text| format!("${text}").into()))
    }

    /// A node, and the path of its properties.
    fn properties(&mut self) -> Option<(String, Path)> {
        let (node, path) = self.node()?;
        Some((node, below(&path, "properties")))
            .filter(|(_, path)| self.get(path).is_object() || self.get(path).is_null())
    }

    fn set_property(&mut self) -> Choice {
        let (node, path) = self.properties()?;
        let name = self.entry(&path).filter(|_| self.rng.bool()).map_or_else(|| self.name(), |(name, _)| name);
        let (value, held) = self.given();
        Some((
            json!({"op": "set_property", "node": node, "name": name, "value": value}),
            Intent::Set(below(&path, name), held),
        ))
    }

    fn unset_property(&mut self) -> Choice {
        let (node, path) = self.properties()?;
        let (name, path) = self.entry(&path)?;
        Some((json!({"op": "unset_property", "node": node, "name": name}), Intent::Remove(vec![path])))
    }

    /// A node, a path into one of its properties, and the length of the path to the node.
    fn inside(&mut self) -> Option<(String, Path, usize)> {
        let (node, properties) = self.properties()?;
        let mut path = self.entry(&properties)?.1;
        while self.rng.usize(..4) > 0 {
            path = match self.get(&path).as_array().map(Vec::len) {
                Some(length @ 1..) => below(&path, self.rng.usize(..length)),
                _ => self.entry(&path).map_or(path, |(_, inner)| inner),
            };
        }
        Some((node, path, properties.len() - 1))
    }

    fn set_inside(&mut self) -> Choice {
        let (node, mut path, base) = self.inside()?;
        match self.get(&path).clone() {
            Value::Array(items) if self.rng.bool() => path.push(items.len().into()),
            Value::Object(_) | Value::Null if self.rng.bool() => path.push(self.name().into()),
            _ => {}
        }
        let (value, held) = self.given();
        Some((
            json!({"op": "set", "item": {"node": node}, "path": path[base..], "value": value}),
            Intent::Set(path, held),
        ))
    }

    fn unset_inside(&mut self) -> Choice {
        let (node, path, base) = self.inside()?;
        Some((json!({"op": "unset", "item": {"node": node}, "path": path[base..]}), Intent::Remove(vec![path])))
    }

    fn describe(&mut self) -> Choice {
        let (key, sort) = pick(self.rng, &[("inputs", "input"), ("outputs", "output"), ("node_types", "node_type")]);
        let (item, path) = match self.entry(&self.section(key)).filter(|(_, path)| self.get(path).is_object()) {
            Some((name, path)) => (json!({sort: name}), path),
            None => (json!("file"), Path::new()),
        };
        let text = json!(pick(self.rng, &AWKWARD).replace('$', ""));
        Some((
            json!({"op": "set", "item": item, "path": ["description"], "value": text}),
            Intent::Set(below(&path, "description"), text),
        ))
    }

    fn add_node(&mut self) -> Choice {
        let (name, mut body) = (self.name(), json!({"type": self.dialect.root_type()}));
        let mut op = json!({"op": "add_node", "name": name, "type": body["type"]});
        let path = below(&self.section("node_templates"), &*name);
        // A paste takes another name if a node or a group has this one.
        let is_free = ["node_templates", "groups"].iter().all(|key| self.get(&self.section(key)).get(&name).is_none());
        // serde_yaml would write this character as a line break.
        if self.rng.bool() && is_free && !name.contains('\u{2028}') {
            body["properties"] = json!({"pasted": pick(self.rng, &[json!([1, {"a": "b c"}]), json!("one\ntwo")])});
            op = json!({"op": "paste_nodes", "yaml": serde_yaml::to_string(&json!({name: body})).unwrap()});
        }
        Some((op, Intent::Set(path, body)))
    }

    fn remove_node(&mut self) -> Choice {
        let (node, path) = self.node()?;
        let mut gone = vec![path];
        let aims_at_it = |edge: &Value| {
            let assigned = members(edge).first().map_or(&Value::Null, |(_, value)| *value);
            if self.dialect == Dialect::Cloudify {
                edge["target"] == node
            } else {
                *assigned == node || assigned["node"] == node
            }
        };
        let nodes = self.section("node_templates");
        for (name, _) in members(self.get(&nodes)).into_iter().filter(|(name, _)| *name != node) {
            let list = below(&below(&nodes, name), self.dialect.edges_key());
            gone.extend(
                members(self.get(&list))
                    .into_iter()
                    .filter(|(_, edge)| aims_at_it(edge))
                    .map(|(at, _)| below(&list, at)),
            );
        }
        gone.extend(self.memberships(&node));
        Some((json!({"op": "remove_node", "node": node}), Intent::Remove(gone)))
    }

    /// The groups or policies, which stand in a map or in a list of maps.
    fn collectives(&self, key: &str) -> Vec<Path> {
        let inside = |path: &Path| -> Vec<_> {
            members(self.get(path)).into_iter().map(|(step, _)| below(path, step)).collect()
        };
        let outer = inside(&self.section(key));
        if self.get(&self.section(key)).is_array() { outer.iter().flat_map(inside).collect() } else { outer }
    }

    fn memberships(&self, name: &str) -> Vec<Path> {
        let lists = [("groups", "members"), ("groups", "targets"), ("policies", "targets")].into_iter();
        let lists =
            lists.flat_map(|(section, key)| self.collectives(section).into_iter().map(move |path| below(&path, key)));
        let places = |list: Path| -> Vec<_> {
            members(self.get(&list))
                .into_iter()
                .filter(|(_, member)| *member == name)
                .map(|(at, _)| below(&list, at))
                .collect()
        };
        lists.flat_map(places).collect()
    }

    /// A node whose edges are a list or nothing, and that list.
    fn edges(&mut self) -> Option<(String, Path, Vec<Value>)> {
        let (node, path) = self.node().filter(|(_, path)| self.get(path).get("copy").is_none())?;
        let path = below(&path, self.dialect.edges_key());
        let edges = self.get(&path).as_array().cloned().or(self.get(&path).is_null().then(Vec::new))?;
        edges
            .iter()
            .all(|edge| self.dialect == Dialect::Cloudify || members(edge).len() == 1)
            .then_some((node, path, edges))
    }

    fn connect(&mut self) -> Choice {
        let ((source, path, edges), (target, _)) = (self.edges()?, self.node()?);
        let is_open =
            |edge: &Value| edge.get("dependency").is_some_and(|to| !to.is_string() && to.get("node").is_none());
        let op = json!({"op": "connect", "source": source, "requirement": self.dialect.dependency(), "target": target});
        (source != target && !edges.iter().any(is_open))
            .then(|| (op, Intent::Set(below(&path, edges.len()), self.dialect.edge(&target))))
    }

    fn disconnect(&mut self) -> Choice {
        let (source, path, edges) = self.edges()?;
        let index = self.rng.choice(0..edges.len())?;
        let name = if self.dialect == Dialect::Cloudify {
            edges[index]["type"].clone()
        } else {
            members(&edges[index]).remove(0).0
        };
        let op = match self.rng.bool() {
            true => json!({"op": "disconnect", "source": source, "requirement": name, "index": index}),
            false => json!({"op": "remove", "item": {"edge": [source, index]}}),
        };
        Some((op, Intent::Remove(vec![below(&path, index)])))
    }

    fn add(&mut self) -> Choice {
        let (key, sort, body) = match self.rng.usize(..5) {
            0 => ("inputs", "input", json!({"type": "string", "default": self.value(1)})),
            1 => ("outputs", "output", json!({"value": self.value(1)})),
            2 => ("groups", "group", json!({"type": "Root", "members": [self.node()?.0]})),
            3 => ("policies", "policy", json!({"type": "Placement"})),
            _ => ("node_types", "node_type", json!({"derived_from": self.dialect.root_type()})),
        };
        let (name, section) = (self.name(), self.section(key));
        let intent = match self.get(&section) {
            Value::Array(items) => Intent::Set(below(&section, items.len()), json!({&name: body})),
            Value::Null if key == "policies" && self.dialect != Dialect::Cloudify => {
                Intent::Set(below(&section, 0), json!({&name: body}))
            }
            _ => Intent::Set(below(&section, &*name), body.clone()),
        };
        Some((json!({"op": "add", "item": {sort: name}, "value": body}), intent))
    }

    /// An item other than a node, and its path.
    fn item(&mut self) -> Option<(Value, Path)> {
        let sorts = [
            ("inputs", "input"),
            ("outputs", "output"),
            ("groups", "group"),
            ("policies", "policy"),
            ("node_types", "node_type"),
        ];
        let (key, sort) = pick(self.rng, &sorts);
        let path = self.rng.choice(self.collectives(key))?;
        let name = path.last()?.as_str().filter(|name| !name.starts_with('\0'))?;
        Some((json!({sort: name}), path))
    }

    fn remove(&mut self) -> Choice {
        let (item, path) = self.item()?;
        let mut gone = vec![path];
        gone.extend(item["group"].as_str().map(|name| self.memberships(name)).unwrap_or_default());
        Some((json!({"op": "remove", "item": item}), Intent::Remove(gone)))
    }

    fn rename(&mut self) -> Choice {
        let to = self.name();
        let (op, path) = match self.rng.usize(..4) {
            0 => self.item().map(|(item, path)| (json!({"op": "rename", "item": item, "to": to}), path))?,
            1 => {
                let (name, path) = self.entry(&self.section("node_types"))?;
                let (property, path) = self.entry(&below(&path, "properties"))?;
                (json!({"op": "rename", "item": {"node_type": name}, "path": ["properties", property], "to": to}), path)
            }
            _ => self.node().map(|(node, path)| (json!({"op": "rename_node", "node": node, "to": to}), path))?,
        };
        let from = path.last()?;
        // A normative type also goes by short and former names, which the intent does not know.
        let is_normative = from.as_str().is_some_and(|name| name.starts_with("tosca."));
        (*from != to && !is_normative).then_some((op, Intent::Rename(path, to)))
    }

    fn change_type(&mut self) -> Choice {
        let (node, path) = self.node().filter(|(_, path)| self.get(path)["type"].is_string())?;
        let to = self.entry(&self.section("node_types")).map_or(self.dialect.root_type().into(), |(name, _)| name);
        Some((json!({"op": "change_type", "node": node, "type": to}), Intent::Retype(path, to)))
    }
}
