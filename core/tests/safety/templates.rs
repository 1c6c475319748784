//! Random templates in every dialect. Their values come from small pools, so that many can be shared.

use fastrand::Rng;
use serde_json::{Map, Value, json};

const VERSIONS: [&str; 6] = [
    "tosca_simple_yaml_1_0",
    "tosca_simple_yaml_1_1",
    "tosca_simple_yaml_1_2",
    "tosca_simple_yaml_1_3",
    "tosca_2_0",
    "cloudify_dsl_1_3",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    Tosca1,
    Tosca2,
    Cloudify,
}

impl Dialect {
    pub fn of(version: &str) -> Self {
        match version {
            "tosca_2_0" => Self::Tosca2,
            _ if version.starts_with("cloudify") => Self::Cloudify,
            _ => Self::Tosca1,
        }
    }

    pub fn topology_key(self) -> Option<&'static str> {
        [Some("topology_template"), Some("service_template"), None][self as usize]
    }

    pub fn root_type(self) -> &'static str {
        ["tosca.nodes.Root", "Root", "cloudify.nodes.Root"][self as usize]
    }

    pub fn edges_key(self) -> &'static str {
        if self == Self::Cloudify { "relationships" } else { "requirements" }
    }

    /// The requirement that every node has.
    pub fn dependency(self) -> &'static str {
        if self == Self::Cloudify { "cloudify.relationships.depends_on" } else { "dependency" }
    }

    pub fn edge(self, target: &str) -> Value {
        match self {
            Self::Cloudify => json!({"type": self.dependency(), "target": target}),
            _ => json!({"dependency": target}),
        }
    }

    pub fn call(self, function: &str, arguments: Value) -> Value {
        json!({format!("{}{function}", if self == Self::Tosca2 { "$" } else { "" }): arguments})
    }
}

pub fn pick<T: Clone>(rng: &mut Rng, from: &[T]) -> T {
    from[rng.usize(..from.len())].clone()
}

/// Gives a map this section, or now and then an empty one, a null or none.
fn section(rng: &mut Rng, map: &mut Value, key: &str, value: Value) {
    match rng.usize(..12) {
        0 => map[key] = Value::Null,
        1 => map[key] = if value.is_array() { json!([]) } else { json!({}) },
        2..=4 => {}
        _ => map[key] = value,
    }
}

fn node(rng: &mut Rng, dialect: Dialect, earlier: &[&str]) -> Value {
    let other = rng.choice(earlier).copied();
    let notes = [
        json!("plain words"),
        json!("one\ntwo\n"),
        json!("one\n# two"),
        json!("kept\n\n"),
        dialect.call("get_input", json!("owner")),
        other.map_or(json!("x"), |other| dialect.call("get_property", json!([other, "note"]))),
    ];
    let values = [
        ("port", json!(pick(rng, &[80, 443]))),
        ("note", pick(rng, &notes)),
        ("tags", pick(rng, &[json!(["red", "blue"]), json!(["red"]), json!([{"k": 1, "l": [2]}, ["x", "z"]])])),
        (
            "env",
            pick(rng, &[json!({"mode": "fast", "deep": {"level": 1}}), json!({"mode": null}), json!({"port": 80})]),
        ),
    ];
    let properties: Map<_, _> =
        values.into_iter().filter(|_| rng.bool()).map(|(key, value)| (key.into(), value)).collect();
    let mut node = json!({"type": pick(rng, &["App", "App", "Tool"])});
    if let Some(other) = other.filter(|_| dialect != Dialect::Cloudify && rng.bool()) {
        node["description"] = other.into();
    }
    section(rng, &mut node, "properties", properties.into());
    let targets: Vec<_> = earlier.iter().filter(|_| rng.bool()).collect();
    let edge = |target: &&str| match dialect != Dialect::Cloudify && rng.usize(..4) == 0 {
        true => json!({"dependency": {"node": target}}),
        false => dialect.edge(target),
    };
    let edges = targets.into_iter().map(edge).collect();
    section(rng, &mut node, dialect.edges_key(), edges);
    node
}

/// Each leads only to later ones.
fn steps(rng: &mut Rng, nodes: &[&str]) -> Value {
    let names = &["first", "then", "off", "last step"][..rng.usize(1..5)];
    let step = |(index, name): (usize, &&str)| {
        let mut step = json!({"target": pick(rng, nodes), "activities": [{"set_state": "started"}]});
        for key in ["on_success", "on_failure"] {
            let later: Vec<_> = names[index + 1..].iter().filter(|_| rng.bool()).collect();
            let written = if later.len() == 1 && rng.bool() { json!(later[0]) } else { json!(later) };
            section(rng, &mut step, key, written);
        }
        (name.to_string(), step)
    };
    names.iter().enumerate().map(step).collect()
}

pub fn template(rng: &mut Rng) -> Value {
    let version = pick(rng, &VERSIONS);
    let dialect = Dialect::of(version);
    let mut file = json!({"tosca_definitions_version": version});
    if rng.bool() {
        file["description"] = pick(rng, &["vm", "A shop, and all that it needs", "A shop\nin two lines\n"]).into();
    }
    match dialect {
        Dialect::Tosca1 => {}
        Dialect::Tosca2 => file["imports"] = json!([{"profile": "org.oasis-open.simple:2.0"}]),
        Dialect::Cloudify => file["imports"] = json!(["cloudify/types/types.yaml"]),
    }
    let optional = |name: &str| json!({"type": name, "required": false});
    let (port, note) = (optional("integer"), optional("string"));
    let app = json!({"port": port, "note": note, "tags": optional("list"), "env": optional("map")});
    file["node_types"] = json!({
        "Tool": {"derived_from": dialect.root_type(), "properties": {"port": port, "note": note}},
        "App": {"derived_from": dialect.root_type(), "properties": app},
    });

    let mut names = ["vm", "db", "web", "cache.1", "my node", "off", "2.0", "größe"];
    rng.shuffle(&mut names);
    let names = &names[..rng.usize(1..6)];
    let mut topology = json!({"inputs": {"owner": {"type": "string", "default": "plain words"}}});
    topology["node_templates"] =
        (0..names.len()).map(|index| (names[index], node(rng, dialect, &names[..index]))).collect();
    let members: Vec<_> = names.iter().filter(|_| rng.bool()).collect();
    section(rng, &mut topology, "groups", json!({"all": {"type": "Root", "members": members}}));
    if dialect != Dialect::Cloudify {
        section(rng, &mut topology, "policies", json!([{"spread": {"type": "Placement", "targets": members}}]));
    }
    if dialect != Dialect::Cloudify && !version.ends_with("1_0") {
        let steps = steps(rng, names);
        section(rng, &mut topology, "workflows", json!({"backup": {"steps": steps}}));
    }
    let output = json!({"address": {"value": dialect.call("get_property", json!([names[0], "port"]))}});
    section(rng, &mut topology, "outputs", output);
    match (dialect.topology_key(), topology) {
        (None, Value::Object(sections)) => sections.into_iter().for_each(|(key, value)| file[key] = value),
        (key, topology) => file[key.unwrap()] = topology,
    }
    file
}
