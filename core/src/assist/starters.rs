//! The text that new files start with.

use super::Assistant;
use crate::dialect::VERSION_KEY;
use crate::source::path;
use crate::syntax::Value;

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

impl Assistant<'_> {
    /// A new YAML file is of the main file's version. Any other is empty.
    pub fn new_file_text(self, path: &str) -> String {
        let root = self.graph.types.workspace.main().root.as_ref().filter(|_| path::is_yaml(path));
        let version = root.and_then(|root| root.get(VERSION_KEY)?.text());
        version.map_or_else(String::new, |version| {
            format!("{}\n", Value::map([(VERSION_KEY, version.into())]).to_yaml().trim_end())
        })
    }
}
