//! What opera's parser takes, and its deployment then stops at.

use tosca_syntax::yaml::Node;

use super::verdict::Judge;
use crate::diagnostic::{Code, Diagnostic};
use crate::graph::GraphNode;
use crate::model::{Interface, Name};

fn interfaces(node: &GraphNode) -> impl Iterator<Item = &Interface> {
    let defined = node.features.interfaces.values().flat_map(|def| def.iter());
    defined.chain(node.template.interfaces.iter().map(|interface| &**interface))
}

impl Judge<'_> {
    pub(super) fn run_time(&mut self) {
        self.inputs_of_relationships();
        for (index, node) in self.graph.nodes.iter().enumerate() {
            let operations = || interfaces(node).flat_map(|interface| &interface.operations);
            if operations().all(|operation| operation.implementation.is_none()) {
                continue;
            }
            self.host_of_operations(index);
            let inputs = interfaces(node)
                .flat_map(|interface| &interface.inputs)
                .chain(operations().flat_map(|one| &one.inputs));
            let values = inputs.flat_map(|input| input.value.iter().chain(&input.default));
            for value in values.chain(node.template.properties.iter().map(|entry| &entry.value)) {
                value.walk(&mut |part| {
                    self.read_through_requirement(node, part);
                    self.attribute_by_name(part);
                });
            }
        }
    }

    fn inputs_of_relationships(&mut self) {
        for edge in &self.graph.edges {
            let features = self.graph.relationship_features(&edge.need);
            let own =
                edge.need.relationship_template.iter().flat_map(|template| &template.interfaces).map(|own| &**own);
            for interface in features.interfaces.values().flat_map(|def| def.iter()).chain(own) {
                let inputs = interface.inputs.iter().chain(interface.operations.iter().flat_map(|one| &one.inputs));
                for value in inputs.flat_map(|input| input.value.iter().chain(&input.default)) {
                    if let Some(call) = self
                        .document(value.span())
                        .dialect
                        .call(value)
                        .filter(|call| matches!(call.name, "get_input" | "concat" | "join" | "token"))
                    {
                        let message = format!(
                            "{} will stop here, since an operation of a relationship cannot use `{}`",
                            self.by, call.name
                        );
                        let help = "give this value to a property of the source, and read that";
                        self.warn(Diagnostic::new(Code::FailsInDeployment, call.span, message).with_help(help));
                    }
                }
            }
        }
    }

    fn host_of_operations(&mut self, node: usize) {
        let graph = self.graph;
        let types = self.types;
        let is_machine = |id| {
            !types.is_rooted(id)
                || types.lineage(id).any(|id| matches!(&*types.def(id).name, "tosca.nodes.Compute" | "Compute"))
        };
        if let Some(host) =
            graph.host(node).map(|host| &graph.nodes[host]).filter(|host| !host.type_id.is_none_or(is_machine))
        {
            let name = &graph.nodes[node].template.name;
            let message = format!(
                "{} will stop at the operations of `{name}`, since its host `{}` is no machine",
                self.by,
                host.name()
            );
            self.warn(
                Diagnostic::new(Code::FailsInDeployment, name.span, message)
                    .with_help("host it on the machine itself, and let it depend on this node"),
            );
        }
    }

    /// That reads what the template says, and not what an operation has set.
    fn attribute_by_name(&mut self, value: &Node) {
        let Some(call) = self.document(value.span()).dialect.call(value).filter(|call| call.name == "get_attribute")
        else {
            return;
        };
        let names: Vec<_> = call.arguments.iter().map_while(Name::of).collect();
        let [holder, name, ..] = &names[..] else { return };
        let Some(node) = self.graph.find(holder).map(|node| &self.graph.nodes[node]) else { return };
        let is_unset = node.features.attributes.get(&name.text).is_some_and(|def| def.fallback().is_none());
        if is_unset && node.template.attributes.iter().all(|given| given.name() != &**name) {
            let message = format!(
                "{} will stop here, since by a node's name it reads no attribute that is set at run time",
                self.by
            );
            let help = format!("read it through a requirement, as `[SELF, REQUIREMENT, {name}]`");
            self.warn(Diagnostic::new(Code::FailsInDeployment, holder.span, message).with_help(help));
        }
    }

    fn read_through_requirement(&mut self, node: &GraphNode, value: &Node) {
        let Some(call) = self.document(value.span()).dialect.call(value).filter(|call| call.name == "get_property")
        else {
            return;
        };
        let names: Vec<_> = call.arguments.iter().map_while(Name::of).collect();
        let features = &node.features;
        let is_requirement = |name: &Name| {
            features.requirements.contains_key(&name.text) && !features.properties.contains_key(&name.text)
        };
        if let [start, way, _, ..] = &names[..]
            && start.text == "SELF"
            && is_requirement(way)
        {
            let message =
                format!("{} will stop here, since it cannot read a property through the requirement `{way}`", self.by);
            self.warn(
                Diagnostic::new(Code::FailsInDeployment, way.span, message)
                    .with_help("name the target node, or read one of its attributes"),
            );
        }
    }
}
