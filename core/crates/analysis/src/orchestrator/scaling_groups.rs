//! How many instances Cloudify makes of a node or a group.

use tosca_syntax::hashed::HashMap;
use tosca_syntax::yaml::{Node, parse_integer};

use super::verdict::Judge;
use crate::diagnostic::Code;
use crate::model::Name;

impl Judge<'_> {
    pub(super) fn scaling(&mut self) {
        let graph = self.graph;
        for body in graph.nodes.iter().map(|node| &node.template.body) {
            if let (Some(_), Some(entry)) = (body.get("instances"), body.entry("capabilities")) {
                self.report(
                    Code::InvalidDefinition,
                    entry.key.span(),
                    "a node has either `instances` or `capabilities`, not both",
                );
            }
            self.instance_bounds(body.get("capabilities").and_then(|all| all.get("scalable")?.get("properties")));
        }
        let groups: Vec<_> = graph.topologies().flat_map(|topology| &topology.groups).collect();
        for group in groups.iter().map(|group| &group.template) {
            if graph.find(&group.name).is_some() {
                self.report(
                    Code::DuplicateName,
                    group.name.span,
                    format!("there is already a node named `{}`", group.name),
                );
            }
            if let Some(members) = group.body.get("members").filter(|members| members.is_empty()) {
                self.report(Code::InvalidMember, members.span(), "a group needs at least one member");
            }
        }
        let mut owners = HashMap::<&str, &Name>::default();
        for policy in graph.topologies().flat_map(|topology| &topology.policies) {
            self.instance_bounds(policy.template.body.get("properties"));
            if let Some(targets) = policy.template.body.get("targets").filter(|targets| targets.is_empty()) {
                self.report(Code::InvalidMember, targets.span(), "a policy needs at least one group as its target");
            }
            let is_target = |name: &Name| policy.members.iter().any(|target| target.text == name.text);
            for group in groups.iter().filter(|group| is_target(&group.template.name)) {
                let name = &group.template.name;
                for member in &group.members {
                    let first = *owners.entry(member).or_insert(name);
                    let mut around =
                        std::iter::successors(Some(name), |inner| owners.get(&***inner).copied()).take(groups.len());
                    if first.text != name.text {
                        self.report(
                            Code::InvalidMember,
                            member.span,
                            format!("`{member}` is scaled with `{first}` already"),
                        );
                    } else if around.any(|outer| outer.text == member.text) {
                        self.report(
                            Code::InvalidMember,
                            member.span,
                            format!("the group `{member}` would hold itself"),
                        );
                    }
                }
            }
        }
    }

    fn instance_bounds(&mut self, properties: Option<&Node>) {
        let Some(properties) = properties else { return };
        // `None` stands for a function, or for no bound.
        let bound = |key: &str, usual: Option<i128>| match properties.get(key).filter(|value| !value.is_null()) {
            Some(value) => value.text().and_then(parse_integer).filter(|number| *number >= 0),
            None => usual,
        };
        let bounds = [("min_instances", Some(0)), ("default_instances", Some(1)), ("max_instances", None)];
        let known: Vec<_> = bounds.into_iter().filter_map(|(key, usual)| Some((key, bound(key, usual)?))).collect();
        for pair in known.windows(2).filter(|pair| pair[0].1 > pair[1].1) {
            let [(lower, least), (upper, most)] = [pair[0], pair[1]];
            let span = properties.get(lower).or(properties.get(upper)).unwrap_or(properties).span();
            self.report(
                Code::ConstraintViolated,
                span,
                format!("`{lower}` is {least}, which is more than `{upper}`, {most}"),
            );
        }
    }
}
