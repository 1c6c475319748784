//! What ETSI SOL001 asks of a descriptor beyond its types.

use tosca_syntax::yaml::{Node, parse_integer};

use super::Checker;
use crate::diagnostic::{Code, Diagnostic, counted};
use crate::dialect::Document;
use crate::model::{Kind, Name, Template};
use crate::nfv::{self, Names, Sort};
use crate::references::Scope;
use crate::types::Datum;

const BINDING: &str = "virtual_binding";

fn number(node: Option<&Node>) -> Option<(i128, &Node)> {
    node.and_then(|node| Some((parse_integer(node.text()?)?, node)))
}

fn value<'t>(template: &'t Template, property: &str) -> Option<&'t Node> {
    template.property(property).map(|entry| &entry.value)
}

/// The type that a file's topology stands for, and the flavour that it is of that type.
fn flavour(document: &Document) -> Option<(&Name, Name)> {
    let node_type = document.model.topology.as_ref()?.substitution.as_ref()?.node_type.as_ref()?;
    let mappings = document.root.as_ref()?.get(document.rules().topology_key?)?.get("substitution_mappings")?;
    let filtered = || {
        let mut properties = mappings.get("substitution_filter")?.get("properties")?.items().iter();
        properties.find_map(|property| property.get("flavour_id")?.get("equal"))
    };
    let constant = mappings.get("properties").and_then(|properties| properties.get("flavour_id"));
    Some((node_type, Name::of(filtered().or(constant.filter(|_| !document.rules().strict_refinement))?)?))
}

impl Checker<'_> {
    pub(super) fn nfv(&self) {
        if self.types.named(Kind::Node, "tosca.nodes.nfv.VNF").is_empty() {
            return;
        }
        let names = Names::of(self.graph);
        self.nfv_names(&names);
        self.scale_levels();
        self.flavour_id();
        for (index, node) in self.graph.nodes.iter().enumerate() {
            if self.is_unbound_port(index, BINDING) {
                let message = format!("the port `{}` needs a `{BINDING}` to the VDU that it belongs to", node.name());
                self.report(Code::NfvReference, node.template.name.span, message);
            }
            self.instance_bounds(&node.template);
            self.software_image(&node.template, node.features.properties.contains_key("sw_image_data"));
        }
    }

    /// Since 2.6.1 its type makes the binding optional, but only for a port that a trunk or another topology binds.
    pub(super) fn is_unbound_port(&self, node: usize, requirement: &str) -> bool {
        let graph = self.graph;
        let port = &graph.nodes[node].template;
        let is_binding =
            |name: &str| name == BINDING || name == "trunk_binding" || graph.requirement(node, name).is_none();
        let mut mappings =
            graph.topologies().flat_map(|topology| &topology.substitution).flat_map(|all| &all.requirements);
        requirement == BINDING
            && !port.partial
            && nfv::is_of(graph, Kind::Node, port, "VduCp")
            && !graph.outgoing(node).iter().any(|edge| is_binding(&edge.need.name))
            && !mappings.any(|mapping| mapping.to.iter().map(|name| &**name).eq([&*port.name, BINDING]))
    }

    fn nfv_names(&self, names: &Names) {
        for used in names.used.iter().filter(|used| names.definition(used).is_none()) {
            let known = names.known(used.sort, used.aspect.as_deref());
            let message = match (used.sort, &used.aspect) {
                // Its aspect is unknown, or has one delta for all steps and does not name it.
                (Sort::Delta, _) if known.is_empty() => continue,
                (_, Some(aspect)) => format!("`{}` is not among the `step_deltas` of the aspect `{aspect}`", used.name),
                (sort, None) => format!("no policy defines the {} `{}`", sort.noun(), used.name),
            };
            self.add(self.resolver.unknown(Code::NfvReference, &used.name, message, known));
        }
        let has_strays = names.used.iter().any(|used| used.sort != Sort::Level && names.definition(used).is_none());
        for delta in names.defined.iter().filter(|defined| defined.sort == Sort::Delta && !has_strays) {
            if !names.used.iter().any(|used| used.is_same(delta)) {
                self.report(
                    Code::NfvReference,
                    delta.name.span,
                    format!("no policy says what the delta `{}` adds", delta.name),
                );
            }
        }
    }

    fn scale_levels(&self) {
        let each = |type_name, property| {
            nfv::policies(self.graph, type_name)
                .filter_map(move |policy| value(&policy.template, property))
                .flat_map(Node::entries)
        };
        for aspect in each("ScalingAspects", "aspects") {
            let Some((most, bound)) = number(aspect.value.get("max_scale_level")) else { continue };
            let steps = aspect.value.entry("step_deltas").map(|steps| (steps.value.items().len(), steps.key.span()));
            if let Some((count, span)) = steps.filter(|(count, _)| *count > 1 && *count as i128 != most) {
                let message = format!(
                    "`{}` has {most} steps, so it needs one delta for all or one for each, and not {count}",
                    aspect.name()
                );
                self.report(Code::NfvReference, span, message);
            }
            let infos = each("InstantiationLevels", "levels")
                .filter_map(|level| level.value.get("scale_info")?.get(aspect.name()));
            for (level, node) in
                infos.filter_map(|info| number(info.get("scale_level"))).filter(|(level, _)| *level > most)
            {
                let message = format!("the aspect `{}` has no level {level}; its highest is {most}", aspect.name());
                self.add(
                    Diagnostic::new(Code::NfvReference, node.span(), message)
                        .with_related(bound.span(), "that is said here"),
                );
            }
        }
        for policy in nfv::policies(self.graph, "InstantiationLevels").map(|policy| &policy.template) {
            let count = value(policy, "levels").map_or(0, |levels| levels.entries().len());
            if count > 1 && policy.property("default_level").is_none() {
                self.report(
                    Code::NfvReference,
                    policy.name.span,
                    format!("`{}` has {count} levels, so it needs a `default_level`", policy.name),
                );
            }
        }
    }

    fn instance_bounds(&self, node: &Template) {
        let Some(profile) = value(node, "vdu_profile").or(value(node, "vnf_profile")) else { return };
        let bounds = number(profile.get("min_number_of_instances")).zip(number(profile.get("max_number_of_instances")));
        let Some(((least, lower), (most, _))) = bounds else { return };
        if least > most {
            let message = format!("`{}` cannot have at least {least} instances and at most {most}", node.name);
            return self.report(Code::NfvReference, lower.span(), message);
        }
        let given = |type_name, property| {
            let aimed = nfv::policies(self.graph, type_name)
                .filter(|policy| policy.members.iter().any(|target| target.text == node.name.text));
            aimed.filter_map(move |policy| value(&policy.template, property))
        };
        let levels = given("VduInstantiationLevels", "levels").flat_map(Node::entries).map(|level| &level.value);
        let counts = given("VduInitialDelta", "initial_delta")
            .chain(levels)
            .filter_map(|level| number(level.get("number_of_instances")));
        for (count, written) in counts.filter(|(count, _)| !(least..=most).contains(count)) {
            let message = format!("`{}` can have {least} to {most} instances, and not {count}", node.name);
            self.add(
                Diagnostic::new(Code::NfvReference, written.span(), message)
                    .with_related(lower.span(), "that is said here"),
            );
        }
    }

    /// Since 3.3.1 the artifact itself describes the image.
    fn software_image(&self, node: &Template, takes_data: bool) {
        let all = node.artifacts.iter().map(|artifact| &artifact.template);
        let images: Vec<_> =
            all.filter(|artifact| nfv::is_of(self.graph, Kind::Artifact, artifact, "SwImage")).collect();
        match images[..] {
            [_, second, ..] => {
                let message =
                    format!("`{}` has {}, and can have only one", node.name, counted(images.len(), "software image"));
                self.report(Code::NfvReference, second.name.span, message);
            }
            [image] if takes_data && image.properties.is_empty() && node.property("sw_image_data").is_none() => {
                let message = format!("`{}` has a software image, so it needs the property `sw_image_data`", node.name);
                self.report(Code::NfvReference, image.name.span, message);
            }
            _ => {}
        }
    }

    fn flavour_id(&self) {
        let sources = &self.types.sources;
        let main = sources.main();
        let Some((node_type, id)) = flavour(main) else { return };
        let others = sources.own().filter(|other| other.path < main.path).filter_map(|other| flavour(other));
        if let Some((_, first)) =
            others.into_iter().find(|(other_type, other)| other_type.text == node_type.text && other.text == id.text)
        {
            let message = format!("`{node_type}` has another flavour named `{id}`");
            return self
                .add(Diagnostic::new(Code::NfvReference, id.span, message).with_related(first.span, "the other one"));
        }
        let features = self.types.features(self.types.find(Kind::Node, Some(node_type)));
        if let Some(def) = features.properties.get("flavour_id") {
            let before = self.found.borrow().len();
            self.constraints(
                &Datum::Text(id.text.clone()),
                id.span,
                &self.types.shape_of(def),
                "flavour_id",
                None,
                Scope::default(),
            );
            self.found.borrow_mut()[before..].iter_mut().for_each(|found| found.code = Code::NfvReference);
        }
        let is_vnf = |template: &&Template| template.type_name.as_deref() == Some(node_type);
        let own = self
            .graph
            .nodes
            .iter()
            .map(|node| &*node.template)
            .filter(is_vnf)
            .filter_map(|vnf| Name::of(value(vnf, "flavour_id")?));
        for other in own.filter(|other| other.text != id.text) {
            let diagnostic = Diagnostic::new(
                Code::NfvReference,
                other.span,
                format!("this topology is the flavour `{id}`, and not `{other}`"),
            );
            self.add(diagnostic.with_related(id.span, "that is said here"));
        }
    }
}
