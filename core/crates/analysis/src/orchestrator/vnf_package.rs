//! What Tacker reads from a package when it is onboarded.

use tosca_syntax::source::path::{folder, is_url, join};
use tosca_syntax::yaml::{Change, Node, Value};

use super::verdict::Judge;
use crate::Topology;
use crate::diagnostic::{Code, Diagnostic, Fix, Remedy};
use crate::dialect::VERSION_KEY;
use crate::graph::GraphNode;

const VNF: &str = "tosca.nodes.nfv.VNF";

fn substituted(topology: Topology<'_>) -> Option<&str> {
    topology.sources().main().model.topology.as_ref()?.substitution.as_ref()?.node_type.as_deref()
}

/// What a manifest says of its package, from the properties of the VNF.
pub(super) fn manifest_head(topology: Topology<'_>) -> String {
    let keys = [
        ("vnf_provider_id", "provider"),
        ("vnf_product_name", "product_name"),
        ("vnf_package_version", "descriptor_version"),
    ];
    let line = |(key, property): (&str, &str)| {
        let value = topology.graph.nodes.iter().find_map(|node| {
            let given = node.template.property(property).map(|entry| &entry.value);
            given.or(node.features.properties.get(property)?.fallback())?.text()?.lines().next()
        });
        Some(format!("{key}: {}\n", value?))
    };
    format!("metadata:\n{}", keys.into_iter().filter_map(line).collect::<String>())
}

impl Judge<'_> {
    pub(super) fn vnf_package(&mut self) {
        self.image_files();
        if !self.is_outermost() {
            return self.flavour();
        }
        let main = self.types.sources.main();
        let Some(top) = main.root.as_ref().and_then(|root| root.entry("topology_template").or(root.entry(VERSION_KEY)))
        else {
            return;
        };
        // It looks no further up than a type's parent.
        let is_vnf = |node: &&GraphNode| {
            node.type_id.is_none_or(|id| self.types.lineage(id).take(2).any(|id| self.types.def(id).name.text == VNF))
        };
        let Some(vnf) = self.graph.nodes.iter().find(is_vnf) else {
            let message = format!("for Tacker, the entry file needs a node of the type `{VNF}`, or of a child of that");
            return self.report(Code::MissingKey, top.key.span(), message);
        };
        let name = &vnf.template.name;
        if vnf.template.properties.is_empty() {
            self.report(Code::MissingKey, name.span, "for Tacker, the VNF needs the key `properties`");
        }
        let mut flavours = self.topology.snapshot.topologies().filter(|other| other.sources().main().file != main.file);
        let has_flavours = flavours.any(|other| substituted(other) == vnf.template.type_name.as_deref());
        let has_operations = vnf.template.interfaces.iter().any(|interface| !interface.operations.is_empty());
        if has_flavours && !has_operations {
            return;
        }
        if substituted(self.topology).is_some() {
            self.flavour();
        } else {
            let help = match has_flavours {
                true => "a flavour is not read if this node has operations; move them to the flavour's own VNF node",
                false => "import a file whose topology has `substitution_mappings` for this node's type",
            };
            let diagnostic = Diagnostic::new(
                Code::MissingKey,
                name.span,
                format!("Tacker finds no deployment flavour for `{name}`"),
            );
            self.refuse(diagnostic.with_help(help));
        }
    }

    fn flavour(&mut self) {
        let main = self.types.sources.main();
        let topology = main.root.as_ref().and_then(|root| root.entry("topology_template"));
        let Some((topology, mappings)) =
            topology.and_then(|found| Some((found, found.value.entry("substitution_mappings")?)))
        else {
            return;
        };
        let id = mappings.value.get("properties").and_then(|properties| properties.get("flavour_id"));
        if id.and_then(Node::text).is_none() {
            let at = ["topology_template", "substitution_mappings", "properties", "flavour_id"].map(Into::into).into();
            let fix =
                Fix::guess("Name it `default`", Remedy::Changes(main.file, vec![Change::Set(at, "default".into())]));
            let message = "for Tacker, a flavour needs a `flavour_id` among the `properties` of its mappings";
            self.refuse(Diagnostic::new(Code::MissingKey, mappings.key.span(), message).with_fix(fix));
        }
        if !self.is_outermost() && topology.value.get("inputs").is_none_or(Node::is_null) {
            let change = Change::SetBefore(
                vec!["topology_template".into(), "inputs".into()],
                Value::map([]),
                &["node_templates"],
            );
            let diagnostic =
                Diagnostic::new(Code::MissingKey, topology.key.span(), "for Tacker, a flavour needs the key `inputs`");
            self.rewrite(diagnostic.with_fix(Fix::guess("Add it", Remedy::Changes(main.file, vec![change]))));
        }
    }

    fn image_files(&mut self) {
        let store = self.topology.store();
        let artifacts = self.graph.nodes.iter().flat_map(|node| &node.template.artifacts);
        for file in artifacts.flat_map(|artifact| &artifact.file).filter(|file| !is_url(file)) {
            let whole = join(folder(&self.document(file.span).path), file);
            if !store.exists(&whole) && !store.absent.contains_key(&whole) {
                let message = format!(
                    "`{file}` is not found: Tacker looks for it only from the folder of the file that names it"
                );
                self.report(Code::MissingArtifact, file.span, message);
            }
        }
    }
}
