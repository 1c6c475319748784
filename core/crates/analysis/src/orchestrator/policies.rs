//! The members of groups, and the targets and triggers of policies.

use tosca_syntax::hashed::HashSet;

use super::verdict::Judge;
use crate::diagnostic::Code;
use crate::graph::GraphNode;
use crate::model::{Activity, Kind, Name};

impl Judge<'_> {
    pub(super) fn plain_members(&mut self) {
        let by = self.by;
        let graph = self.graph;
        for topology in graph.topologies().filter(|_| !graph.is_partial()) {
            for group in &topology.groups {
                let mut seen = HashSet::default();
                let repeated = group.members.iter().find(|member| !seen.insert(&member.text)).map(|member| member.span);
                let empty = group.template.body.get("members").filter(|list| list.is_empty()).map(|list| list.span());
                if let Some(span) = repeated.or(empty) {
                    self.report(
                        Code::InvalidMember,
                        span,
                        format!("for {by}, a group has at least one member, and each once"),
                    );
                }
            }
            let is_group = |name: &Name| topology.groups.iter().any(|group| group.template.name.text == name.text);
            // Beside a group, the other targets are not looked at.
            let of_nodes = topology.policies.iter().filter(|policy| !policy.members.iter().any(is_group));
            for target in of_nodes.flat_map(|policy| &policy.members).filter(|name| graph.find(name).is_none()) {
                self.report(Code::UnknownTarget, target.span, format!("{by} finds no node or group named `{target}`"));
            }
        }
    }

    pub(super) fn triggers_call_one_node(&mut self) {
        let by = self.by;
        let graph = self.graph;
        let types = self.types;
        for policy in graph.topologies().flat_map(|topology| &topology.policies) {
            let id = types.find(Kind::Policy, policy.template.type_name.as_ref());
            let of_type = id.into_iter().flat_map(|id| types.def(id).valid_targets.iter().flatten());
            let targets: Vec<_> = policy.members.iter().chain(of_type).collect();
            let inherited = id.into_iter().flat_map(|id| types.lineage(id)).flat_map(|id| &types.def(id).triggers);
            for trigger in policy.triggers.iter().chain(inherited) {
                let filter = trigger.focus.target.as_ref();
                if let Some(name) =
                    filter.filter(|name| !targets.is_empty() && targets.iter().all(|target| target.text != name.text))
                {
                    self.report(
                        Code::InvalidMember,
                        name.span,
                        format!("for {by}, `{name}` must be among the policy's targets"),
                    );
                }
                let is_named = |node: &GraphNode, name: &Name| {
                    *node.name() == name.text || node.template.type_name.as_deref() == Some(name)
                };
                let is_meant = |node: &&GraphNode| match filter {
                    Some(name) => is_named(node, name),
                    None => targets.is_empty() || targets.iter().any(|name| is_named(node, name)),
                };
                let nodes: Vec<_> =
                    graph.nodes.iter().filter(is_meant).take(if filter.is_some() { 1 } else { usize::MAX }).collect();
                for activity in &trigger.activities {
                    let Activity::Call { operation: called, .. } = activity else { continue };
                    let (interface, operation) = called.rsplit_once('.').unwrap_or_default();
                    let has_it = |node: &&&GraphNode| {
                        let defs = node.features.interfaces.get(interface);
                        let id =
                            defs.and_then(|def| types.find(Kind::Interface, def.latest(|def| def.type_name.as_ref())));
                        defs.is_some_and(|def| types.operations(id, def.iter()).operations.contains_key(operation))
                    };
                    let count = nodes.iter().filter(has_it).count();
                    if count != 1 && nodes.iter().all(|node| node.features.complete) {
                        let message =
                            format!("for {by}, just one of the trigger's nodes must have `{called}`, and {count} have");
                        self.report(Code::UnknownOperation, called.span, message);
                    }
                }
            }
        }
    }
}
