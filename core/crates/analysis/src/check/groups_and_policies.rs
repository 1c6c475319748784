//! A group's members and a policy's targets must exist, and be of the types that it allows.

use super::Checker;
use crate::diagnostic::{Code, Diagnostic, listed};
use crate::model::{Collective, Kind, Name, TopologyTemplate};
use crate::references::{Scope, Subject};
use crate::types::{Answer, Lookup, TypeId};

impl<'a> Checker<'a> {
    pub(super) fn collectives(&self, topology: &TopologyTemplate) {
        for (kind, collectives) in [(Kind::Group, &topology.groups), (Kind::Policy, &topology.policies)] {
            for collective in collectives {
                self.collective(kind, collective);
            }
        }
    }

    /// The kind and type of the node or group of this name. If there is none, that is reported.
    pub(super) fn node_or_group(&self, name: &Name) -> Option<(Kind, Option<TypeId>)> {
        if let Some(node) = self.graph.find(name) {
            return Some((Kind::Node, self.graph.nodes[node].type_id));
        }
        if let Some(group) = self.resolver.group_named(name) {
            return Some((Kind::Group, self.types.find(Kind::Group, group.template.type_name.as_ref())));
        }
        if !self.graph.is_partial() {
            let groups =
                self.graph.topologies().flat_map(|topology| &topology.groups).map(|group| &*group.template.name);
            self.add(self.resolver.unknown(
                Code::UnknownTarget,
                name,
                format!("there is no node or group named `{name}`"),
                self.graph.names().chain(groups),
            ));
        }
        None
    }

    fn collective(&self, kind: Kind, collective: &Collective) {
        let types = self.types;
        let template = &collective.template;
        let id = types.find(kind, template.type_name.as_ref());
        self.template(template, types.features(id), Scope::of(Subject::Unknown));
        let valid = id.and_then(|id| types.inherited(id, |def| def.valid_targets.as_deref())).unwrap_or_default();
        for member in &collective.members {
            let found = match kind == Kind::Group && !self.rules(member.span).nests_groups {
                true => self.node_named(member).map(|node| (Kind::Node, self.graph.nodes[node].type_id)),
                false => self.node_or_group(member),
            };
            let Some((member_kind, member_type)) = found.filter(|_| !valid.is_empty()) else { continue };
            let other_kind = if member_kind == Kind::Node { Kind::Group } else { Kind::Node };
            let allows = |name: &Name| match types.lookup(member_kind, name) {
                Lookup::Found(allowed) => types.derives(member_type, allowed) != Answer::No,
                _ => types.find(other_kind, Some(name)).is_none(),
            };
            if !valid.iter().any(allows) {
                let message = format!(
                    "`{}` takes only {}, and `{member}` is not one",
                    template.name,
                    listed(valid.iter().map(|name| &**name), "or")
                );
                self.add(
                    Diagnostic::new(Code::InvalidMember, member.span, message)
                        .with_related(valid[0].span, "required here"),
                );
            }
        }
        for trigger in &collective.triggers {
            if let Some(name) =
                trigger.focus.target.as_ref().filter(|name| types.lookup(Kind::Node, name) == Lookup::Absent)
            {
                self.node_named(name);
            }
            // With several targets, an operation may be meant for any one of them.
            let only_target = match (&trigger.focus.target, &collective.members[..]) {
                (Some(target), _) | (None, [target]) => self.graph.find(target),
                _ => None,
            };
            self.activities(
                &trigger.activities,
                only_target.filter(|_| trigger.focus.requirement.is_none()),
                Scope::of(Subject::Unknown),
            );
        }
    }
}
