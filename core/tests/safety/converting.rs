//! A conversion keeps the meaning, or says what it could not keep.
//!
//! The meaning is the resolved model with its functions evaluated. The evaluator here shares no code with the converter.

use fastrand::Rng;
use serde_json::{Map, Value, json};
use tosca_analysis::resolved;
use tosca_core::Project;

use crate::styles::written;
use crate::support::{corpus, open};
use crate::templates::pick;

const FUNCTIONS: [&str; 9] = [
    "get_input",
    "get_property",
    "get_attribute",
    "get_artifact",
    "get_operation_output",
    "get_nodes_of_type",
    "concat",
    "join",
    "token",
];
/// References that are followed for one value. More would be a cycle.
const MOST_REFERENCES: usize = 8;

struct Model<'a> {
    resolved: &'a Value,
    is_2_0: bool,
}

fn named<'a>(list: &'a Value, name: &Value) -> Option<&'a Value> {
    list.as_array()?.iter().find(|item| item["name"] == *name)
}

impl<'a> Model<'a> {
    fn node(&self, name: &Value) -> Option<&'a Value> {
        named(&self.resolved["nodes"], name)
    }

    fn target(&self, node: &Value, requirement: &Value) -> Option<&'a Value> {
        self.node(&named(&node["requirements"], requirement)?["target"])
    }

    /// The node that has the value which `get_property` reads, and that value.
    fn property(&self, own: Option<&'a Value>, path: &[Value]) -> Option<(&'a Value, &'a Value)> {
        let (first, rest) = path.split_first()?;
        match first.as_str()? {
            "HOST" if !self.is_2_0 => {
                let hosts = std::iter::successors(own, |node| self.target(node, &"host".into()));
                hosts.take(MOST_REFERENCES).skip(1).find_map(|host| self.member(host, rest))
            }
            "SELF" => self.member(own?, rest),
            _ => self.member(self.node(first)?, rest),
        }
    }

    fn member(&self, node: &'a Value, path: &[Value]) -> Option<(&'a Value, &'a Value)> {
        let inside = |holder: &'a Value, path: &[Value]| {
            let step = |value: &'a Value, step: &Value| {
                step.as_str().map_or_else(|| value.get(step.as_u64()? as usize), |key| value.get(key))
            };
            Some((node, path.iter().try_fold(holder.get("properties")?, step)?))
        };
        let of_capability = |name: &Value, rest| inside(node["capabilities"].get(name.as_str()?)?, rest);
        match path {
            [word, name, rest @ ..] if self.is_2_0 && word == "CAPABILITY" => of_capability(name, rest),
            [word, name, next, rest @ ..] if self.is_2_0 && word == "RELATIONSHIP" => match next.as_str()? {
                "TARGET" => self.member(self.target(node, name)?, rest),
                "CAPABILITY" => {
                    let capability = named(&node["requirements"], name)?["capability"].clone();
                    self.member(self.target(node, name)?, &[&[next.clone(), capability], rest].concat())
                }
                _ => None,
            },
            _ if self.is_2_0 => inside(node, path),
            [name, rest @ ..] => inside(node, path).or_else(|| of_capability(name, rest)).or_else(|| {
                let target = self.target(node, name)?;
                let capability = named(&node["requirements"], name)?["capability"].clone();
                self.member(target, &[&[capability], rest].concat()).or_else(|| self.member(target, rest))
            }),
            [] => None,
        }
    }

    fn text<'t>(&self, text: &'t str) -> &'t str {
        if self.is_2_0 && text.starts_with("$$") { &text[1..] } else { text }
    }

    fn call<'v>(&self, value: &'v Value) -> Option<(&'v str, &'v [Value])> {
        let (key, arguments) = value.as_object().filter(|map| map.len() == 1)?.iter().next()?;
        let name = match self.is_2_0 {
            true => key.strip_prefix('$').filter(|name| !name.starts_with('$'))?,
            false => FUNCTIONS.into_iter().find(|name| name == key && (name.contains('_') || arguments.is_array()))?,
        };
        Some((name, arguments.as_array().map_or(std::slice::from_ref(arguments), Vec::as_slice)))
    }

    fn evaluate(&self, value: &Value, own: Option<&'a Value>, depth: usize) -> Value {
        let inner = |value| self.evaluate(value, own, depth);
        match (value, self.call(value)) {
            (_, Some(("get_property", path))) => match self.property(own, path).filter(|_| depth < MOST_REFERENCES) {
                Some((node, value)) => self.evaluate(value, Some(node), depth + 1),
                None => json!({"unknown": path.last().map(inner)}),
            },
            // Only the deployment knows these.
            (_, Some((name @ ("get_attribute" | "get_artifact"), path))) => {
                json!({"call": name, "of": path.last().map(inner)})
            }
            (_, Some((name, arguments))) => json!({"call": name, "of": arguments.iter().map(inner).collect::<Value>()}),
            (Value::String(text), _) if self.is_2_0 && text.starts_with('$') && !text.starts_with("$$") => {
                json!({"call": text})
            }
            (Value::String(text), _) => self.text(text).into(),
            (Value::Array(items), _) => items.iter().map(inner).collect(),
            (Value::Object(entries), _) => entries.iter().map(|(key, value)| (self.text(key), inner(value))).collect(),
            _ => value.clone(),
        }
    }
}

/// Each value that is deployed and each edge's target, by its place.
fn meaning(project: &Project) -> Map<String, Value> {
    let resolved = &resolved::json(project.snapshot().main().graph);
    let model = Model { resolved, is_2_0: resolved["dialect"] == "tosca_2_0" };
    let items = |list: &'_ Value| list.as_array().cloned().unwrap_or_default();
    let mut all = Map::new();
    let mut add = |place: String, holder: &Value, own| {
        // Without `default_instances`, the least number is deployed.
        let counts = |(name, value): &(&String, &Value)| {
            !value.is_null() && (*name != "default_instances" || **value != holder["properties"]["min_instances"])
        };
        for (name, value) in holder["properties"].as_object().into_iter().flatten().filter(counts) {
            all.insert(format!("{place}/{name}"), model.evaluate(value, own, 0));
        }
    };
    for node in resolved["nodes"].as_array().unwrap() {
        let name = node["name"].as_str().unwrap();
        add(name.into(), node, Some(node));
        for (key, capability) in node["capabilities"].as_object().unwrap() {
            add(format!("{name}/{key}"), capability, Some(node));
        }
        for (index, edge) in items(&node["requirements"]).iter().enumerate() {
            add(format!("{name}/edge {index}"), &json!({"properties": {"target": edge["target"]}}), None);
            add(format!("{name}/edge {index}/properties"), edge, None);
        }
    }
    for section in ["groups", "policies"] {
        items(&resolved[section]).iter().for_each(|one| add(format!("{section}/{}", one["name"]), one, None));
    }
    for section in ["inputs", "outputs"] {
        for one in items(&resolved[section]) {
            add(
                format!("{section}/{}", one["name"]),
                &json!({"properties": {"default": one["default"], "value": one["value"]}}),
                None,
            );
        }
    }
    all
}

/// Any value: awkward keys, dollars, and calls at every depth.
fn value(rng: &mut Rng, depth: usize) -> Value {
    let keys = ["file", "description", "metadata", "primary", "imports", "properties", "inputs", "type", "$ref", "$$"];
    let calls = [
        json!({"get_input": "owner"}),
        json!({"get_property": ["HOST", "rack"]}),
        json!({"get_property": ["HOST", "os", "distribution"]}),
        json!({"get_property": ["SELF", "label"]}),
        json!({"get_property": ["vm0", "host", "num_cpus"]}),
        json!({"concat": ["$", {"get_property": ["SELF", "label"]}]}),
    ];
    match rng.usize(..if depth == 0 { 2 } else { 4 }) {
        0 => pick(rng, &[json!("$HOME/a"), json!("$$"), json!("a$"), json!(5), json!({"token": "abc"})]),
        1 => pick(rng, &calls),
        2 => (0..rng.usize(1..3)).map(|_| value(rng, depth - 1)).collect(),
        _ => (0..rng.usize(1..3)).map(|_| (pick(rng, &keys), value(rng, depth - 1))).collect(),
    }
}

/// Applications on two machines, directly or not, that share their values by aliases and by `copy`.
fn template(rng: &mut Rng) -> Value {
    let mut nodes = Map::new();
    for index in 0..2 {
        let capabilities = json!({
            "host": {"properties": {"num_cpus": index + 1, "mem_size": "4 GB"}},
            "os": {"properties": {"distribution": format!("linux{index}")}},
        });
        let machine =
            json!({"type": "Machine", "properties": {"rack": format!("$rack{index}")}, "capabilities": capabilities});
        nodes.insert(format!("vm{index}"), machine);
        nodes.insert(
            format!("server{index}"),
            json!({"type": "Server", "requirements": [{"host": format!("vm{index}")}]}),
        );
    }
    let shared = [json!({"a": value(rng, 2), "b": 1}), json!({"file": value(rng, 2), "b": 1})];
    let level = pick(rng, &["vm", "server"]);
    for index in 0..rng.usize(1..4) {
        let host = json!([{"host": format!("{level}{}", rng.usize(..2))}]);
        let properties = json!({"label": format!("app {index}"), "settings": pick(rng, &shared), "disk": "2 GB"});
        let node = match index > 0 && rng.bool() {
            true => json!({"type": "App", "copy": "app0", "requirements": host}),
            false => json!({"type": "App", "properties": properties, "requirements": host}),
        };
        nodes.insert(format!("app{index}"), node);
    }
    let hosted = json!([{"host": {"capability": "tosca.capabilities.Container", "relationship": "HostedOn"}}]);
    json!({
        "tosca_definitions_version": format!("tosca_simple_yaml_1_{}", rng.usize(2..4)),
        "node_types": {
            "Machine": {"derived_from": "Compute", "properties": {"rack": {"type": "string"}}},
            "Server": {"derived_from": "Root", "capabilities": {"room": "Container"}, "requirements": hosted},
            "App": {"derived_from": "Root", "requirements": hosted, "properties": {
                "label": {"type": "string"},
                "settings": {"type": "map"},
                "disk": {"type": "scalar-unit.size"},
                "fixed": {"type": "map", "default": {"description": "$5", "$key": ["$x"]}},
            }},
        },
        "topology_template": {"inputs": {"owner": {"type": "string", "default": "$me"}}, "node_templates": nodes},
    })
}

#[test]
fn a_conversion_keeps_every_value() {
    for seed in 0..200 {
        let rng = &mut Rng::with_seed(seed);
        let file = template(rng);
        let text = written(rng, &file);
        for version in ["tosca_simple_yaml_1_3", "tosca_2_0"] {
            let mut project = open(text.clone());
            let before = meaning(&project);
            assert!(!Value::from(before.clone()).to_string().contains("unknown"), "seed {seed}\n{text}");
            let notes = project.convert(version).unwrap().notes;
            let after = meaning(&project);
            let changed: Vec<_> = before.iter().filter(|(place, value)| after.get(*place) != Some(value)).collect();
            assert!(
                changed.is_empty() && notes.is_empty(),
                "seed {seed}: {changed:?} {notes:?}\n{text}\n{}",
                project.text()
            );
        }
    }
}

/// Whether both are the same but for the strict spelling of 2.0: `4gb` and `4 GB`, `"true"` and `true`.
fn is_respelt(old: &Value, new: &Value) -> bool {
    // A call that is a map's key is shown as its text.
    let bare = |value: &Value| value.to_string().to_lowercase().replace([' ', '"'], "").replace("{$", "{");
    let time = |value: &Value| {
        let text = value.as_str().filter(|text| text.find('-') == Some(4) && text.contains(':'))?;
        Some(text.replace(|letter| !matches!(letter, '1'..='9' | '+' | '-'), ""))
    };
    bare(old) == bare(new) || time(old).is_some_and(|old| Some(old) == time(new))
}

#[test]
#[ignore = "needs CORPUS"]
fn a_conversion_of_a_real_file_keeps_every_value_or_says_so() {
    let mut count = 0;
    let mut silent = Vec::new();
    for files in corpus() {
        for (path, _) in &files {
            let mut project = Project::open(files.clone(), path);
            let before = meaning(&project);
            let Ok(conversion) = project.convert("tosca_2_0") else { continue };
            let after = meaning(&project);
            let notes: String = conversion.notes.iter().map(ToString::to_string).collect();
            for (place, old) in &before {
                let is_kept = after.get(place).is_some_and(|new| is_respelt(old, new));
                let lost_type = format!("/{}/type: left to mend", place.split('/').next().unwrap());
                if !is_kept && !notes.contains(place.rsplit('/').next().unwrap()) && !notes.contains(&lost_type) {
                    silent.push(format!("{path}: {place}: {old} became {}", after.get(place).unwrap_or(&Value::Null)));
                }
            }
            count += 1;
        }
    }
    println!("{count} files");
    assert!(count > 0 && silent.is_empty(), "{} values:\n{}", silent.len(), silent.join("\n"));
}
