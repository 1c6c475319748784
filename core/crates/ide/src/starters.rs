//! The text that new files start with.

use tosca_analysis::dialect::VERSION_KEY;
use tosca_analysis::{Snapshot, Topology};
use tosca_syntax::source::path;
use tosca_syntax::yaml::Value;

/// A path and its text.
pub type Starter = (&'static str, &'static str);

pub const NEW_1_3: Starter =
    ("service.yaml", "tosca_definitions_version: tosca_simple_yaml_1_3\n\ntopology_template:\n  node_templates: {}\n");

pub const NEW_2_0: Starter = (
    "service.yaml",
    "tosca_definitions_version: tosca_2_0\n\nimports:\n  - profile: org.oasis-open.simple:2.0\n\nservice_template:\n  node_templates: {}\n",
);

pub const NEW_BLUEPRINT: Starter = (
    "blueprint.yaml",
    "tosca_definitions_version: cloudify_dsl_1_5\n\nimports:\n  - cloudify/types/types.yaml\n\nnode_templates: {}\n",
);

/// A new YAML file is of the main file's version. Any other is empty.
pub fn new_file_text(topology: Topology<'_>, path: &str) -> String {
    let root = topology.graph.types.sources.main().root.as_ref().filter(|_| path::is_yaml(path));
    let version = root.and_then(|root| root.get(VERSION_KEY)?.text());
    version.map_or_else(String::new, |version| {
        format!("{}\n", Value::map([(VERSION_KEY, version.into())]).to_yaml().trim_end())
    })
}

/// The path and text of a new file that imports the main one, and has no nodes yet.
pub fn new_topology(snapshot: &Snapshot) -> (String, String) {
    let main = snapshot.sources().main();
    let names = std::iter::once("topology.yaml".into()).chain((2..).map(|number| format!("topology-{number}.yaml")));
    let mut paths = names.map(|name: String| path::join(path::folder(&main.path), &name));
    let path = paths.find(|path| !snapshot.store().exists(path)).unwrap_or_default();
    let (head, nodes) = main.new_importer();
    (path, format!("{}\n\n{}\n", head.to_yaml().trim_end(), nodes.to_yaml().trim_end()))
}
