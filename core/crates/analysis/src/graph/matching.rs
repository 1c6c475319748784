//! Whether a node can fill a requirement, and if not, why.
//!
//! The checker, the highlight under a dragged wire and `connect` all ask [`Graph::fit`], so they
//! cannot disagree.

use std::sync::Arc;

use smol_str::SmolStr;
use tosca_syntax::sorted;
use tosca_syntax::source::Span;

use super::Graph;
use crate::diagnostic::{listed, with_article};
use crate::dialect::Role;
use crate::model::{Assignment, CapabilityDef, Kind, Name, RequirementDef, Template};
use crate::types::{Answer, Features, Lookup, Refined, TypeId};

/// What one requirement of one node asks of a target: its definition, narrowed by an assignment.
#[derive(Clone, Debug)]
pub struct Need {
    pub source: usize,
    pub name: SmolStr,
    /// Types that the target must be of, and where each is asked for.
    pub node_types: Vec<(TypeId, Span)>,
    pub capability_types: Vec<(TypeId, Span)>,
    pub capability_name: Option<SmolStr>,
    pub relationship: Option<TypeId>,
    /// The relationship type's full name, or as it is written if it is unknown.
    pub relationship_name: Option<SmolStr>,
    pub relationship_template: Option<Arc<Template>>,
    /// The definition's relationship, where the assigned one does not derive from it.
    pub overridden: Option<Name>,
    pub role: Role,
    /// False if a type that it depends on is unknown.
    pub certain: bool,
    pub wanted_node: WantedNode,
}

/// Where the first of a need's node types comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WantedNode {
    /// A normative definition, one in TOSCA 2.0, or none.
    Firm,
    /// The user's own definition of the requirement.
    Named,
    /// An earlier definition. The last one has a capability and no node, and tools take it in the earlier one's place.
    Inherited,
}

#[derive(Clone, Debug)]
pub struct Fit {
    /// The capabilities that fit, the closest match first. Empty if none is known.
    pub capabilities: Vec<SmolStr>,
    pub certain: bool,
    /// Why it does not fit by the letter, although its orchestrators take it.
    pub habit: Option<Misfit>,
}

#[derive(Clone, Debug)]
pub struct Misfit {
    /// A sentence without its full stop.
    pub reason: String,
    /// The definition that rules the target out.
    pub cause: Option<Span>,
    /// The capability that was asked for by name does not exist.
    pub no_such_capability: bool,
}

impl Misfit {
    pub fn new(reason: String, cause: impl Into<Option<Span>>) -> Self {
        Self { reason, cause: cause.into(), no_such_capability: false }
    }
}

impl Graph {
    pub fn requirement(&self, node: usize, name: &str) -> Option<&Refined<RequirementDef>> {
        self.nodes[node].features.requirements.get(name)
    }

    /// `relationship` is one chosen for a new edge, and takes the place of the assignment's.
    pub fn need(&self, source: usize, name: &str, assignment: Option<&Assignment>, relationship: Option<&str>) -> Need {
        let types = &self.types;
        let def = self.requirement(source, name);
        let has_ports = self.rules().has_ports;
        let mut need = Need {
            source,
            name: name.into(),
            node_types: Vec::new(),
            capability_types: Vec::new(),
            capability_name: None,
            relationship: None,
            relationship_name: None,
            relationship_template: None,
            overridden: None,
            role: Role::Other,
            certain: def.is_some() || !has_ports,
            wanted_node: def.map_or(WantedNode::Firm, |def| self.wanted_node(def)),
        };
        let defined = def.and_then(|def| def.latest(|def| def.relationship.as_ref()));
        let chosen = relationship
            .or(Some(name).filter(|_| !has_ports))
            .map(|text| Name { text: text.into(), span: self.nodes[source].template.name.span });
        let assigned =
            chosen.as_ref().or(assignment.and_then(|assignment| assignment.relationship.as_ref()?.type_name.as_ref()));
        self.relate(&mut need, defined, assigned);

        let wanted = def.and_then(|def| def.latest(|def| def.node.as_ref()));
        let narrowed = assignment
            .and_then(|assignment| assignment.node.as_ref())
            .filter(|name| has_ports && self.find(name).is_none());
        let found = |name: &Name| Some((types.find(Kind::Node, Some(name))?, name.span));
        need.node_types.extend(wanted.and_then(found));
        need.certain &= wanted.is_none() || !need.node_types.is_empty();
        need.node_types.extend(narrowed.and_then(found));

        // An unrelated relationship says itself which capabilities it reaches.
        if let Some(name) =
            def.and_then(|def| def.latest(|def| def.capability.as_ref())).filter(|_| need.overridden.is_none())
        {
            let has_it = |(id, _): &(TypeId, Span)| types.features(Some(*id)).capabilities.contains_key(&name.text);
            match types.lookup(Kind::Capability, name) {
                Lookup::Found(id) => need.capability_types.push((id, name.span)),
                _ if need.node_types.iter().any(has_it) => need.capability_name = Some(name.text.clone()),
                _ => need.certain = false,
            }
        }
        if let Some((assignment, name)) =
            assignment.and_then(|assignment| Some((assignment, assignment.capability.as_ref()?)))
        {
            let target = assignment.node.as_ref().and_then(|node| self.find(node));
            let is_named = target.is_some_and(|node| self.nodes[node].features.capabilities.contains_key(&name.text));
            match types.lookup(Kind::Capability, name) {
                Lookup::Found(id) if !is_named => need.capability_types.push((id, name.span)),
                Lookup::Unknown if !is_named && name.contains(['.', ':']) => need.certain = false,
                _ => need.capability_name = Some(name.text.clone()),
            }
        }
        need
    }

    fn wanted_node(&self, def: &Refined<RequirementDef>) -> WantedNode {
        let last = def.last();
        let document = self.types.sources.document(last.name.span.file);
        let wanted = || self.types.find(Kind::Node, def.latest(|def| def.node.as_ref()));
        match &last.node {
            _ if document.rules().strict_values || document.is_normative() => WantedNode::Firm,
            // To name the root of all nodes is to name none.
            _ if wanted().is_none_or(|id| self.types.is_standard(id) && self.types.parent(id).is_none()) => {
                WantedNode::Firm
            }
            Some(_) if document.is_built_in() => WantedNode::Firm,
            Some(_) => WantedNode::Named,
            None if last.capability.is_some() => WantedNode::Inherited,
            None => WantedNode::Firm,
        }
    }

    fn relate(&self, need: &mut Need, defined: Option<&Name>, assigned: Option<&Name>) {
        let types = &self.types;
        // TOSCA 2.0 looks for a type of the name first.
        let may_be_template =
            |name: &&Name| !self.rules().relationships_refine || types.find(Kind::Relationship, Some(name)).is_none();
        need.relationship_template =
            assigned.filter(may_be_template).and_then(|name| self.relationships.get(&name.text)).cloned();
        let written =
            need.relationship_template.as_ref().map_or(assigned, |template| template.type_name.as_ref()).or(defined);
        need.relationship = types.find(Kind::Relationship, written);
        need.relationship_name =
            need.relationship.map(|id| types.full_name(id)).or(written.map(|name| &name.text)).cloned();
        need.certain &= written.is_none() || need.relationship.is_some();
        let is_unrelated = |name: &&Name| {
            types
                .find(Kind::Relationship, Some(name))
                .is_some_and(|id| types.derives(need.relationship, id) == Answer::No)
        };
        need.overridden = defined.filter(is_unrelated).cloned();
        need.role = match types.role(need.relationship, written.map_or("", |name| name)) {
            Role::Other if need.relationship.is_none() && need.name == "host" => Role::Hosts,
            Role::Other if need.relationship.is_none() && need.name == "dependency" => Role::Depends,
            role => role,
        };
    }

    /// The relationship's features, with what the requirement's definition refines.
    pub fn relationship_features(&self, need: &Need) -> Arc<Features> {
        let definitions = self.requirement(need.source, &need.name).into_iter().flat_map(Refined::iter);
        self.types.refined(need.relationship, definitions.map(|def| &def.relationship_members))
    }

    /// "`db` is a Database", for a reason.
    fn introduce(&self, node: usize) -> String {
        let short = self.nodes[node].type_id.map_or(self.type_name(node), |id| self.types.short_name(id));
        format!("`{}` is {}", self.nodes[node].name(), with_article(short))
    }

    fn one_of(&self, kind: Kind, names: &[Name]) -> String {
        listed(
            names.iter().map(|name| self.types.find(kind, Some(name)).map_or(&**name, |id| self.types.short_name(id))),
            "or",
        )
    }

    /// Judges by types alone. An operation adds what depends on the other edges.
    pub fn fit(&self, need: &Need, target: usize) -> Result<Fit, Misfit> {
        self.fit_by_the_letter(need, target).or_else(|misfit| match self.fit_by_habit(need, target) {
            Some(fit) if !misfit.no_such_capability => Ok(Fit { habit: Some(misfit), ..fit }),
            _ => Err(misfit),
        })
    }

    fn fit_by_habit(&self, need: &Need, target: usize) -> Option<Fit> {
        let types = &self.types;
        let node = &self.nodes[target];
        match need.wanted_node {
            WantedNode::Firm => None,
            WantedNode::Inherited => {
                self.fit_by_the_letter(&Need { node_types: need.node_types[1..].into(), ..need.clone() }, target).ok()
            }
            // The definition asks for such a node, so what still rules it out is a conflict among the definitions.
            WantedNode::Named => {
                let is_wanted = need.node_types.iter().all(|(id, _)| types.derives(node.type_id, *id) == Answer::Yes);
                let is_meant = |(name, def): &(&SmolStr, &Refined<CapabilityDef>)| match &need.capability_name {
                    Some(wanted) => wanted == *name,
                    None => need
                        .capability_types
                        .iter()
                        .any(|(id, _)| types.derives(types.capability_type(def), *id) == Answer::Yes),
                };
                let capabilities = node.features.capabilities.iter().filter(is_meant).map(|(name, _)| name.clone());
                (is_wanted && need.overridden.is_none()).then(|| Fit {
                    capabilities: capabilities.collect(),
                    certain: false,
                    habit: None,
                })
            }
        }
    }

    fn fit_by_the_letter(&self, need: &Need, target: usize) -> Result<Fit, Misfit> {
        let types = &self.types;
        let node = &self.nodes[target];
        let mut certain = need.certain && node.type_id.is_some();
        for &(wanted, span) in &need.node_types {
            match types.derives(node.type_id, wanted) {
                Answer::No => {
                    return Err(Misfit::new(
                        format!(
                            "`{}` needs {}, but {}",
                            need.name,
                            with_article(types.short_name(wanted)),
                            self.introduce(target)
                        ),
                        span,
                    ));
                }
                answer => certain &= answer == Answer::Yes,
            }
        }
        certain &= self.ends_fit(need, target)?;
        let valid = need.relationship.and_then(|id| types.inherited(id, |def| def.valid_capabilities.as_deref()));
        if need.capability_types.is_empty() && need.capability_name.is_none() && (valid.is_none() || !need.certain) {
            return Ok(Fit { capabilities: Vec::new(), certain, habit: None });
        }
        let mut fitting = Vec::new();
        let mut refusal = None;
        for (name, capability) in node
            .features
            .capabilities
            .iter()
            .filter(|(name, _)| need.capability_name.as_ref().is_none_or(|wanted| wanted == *name))
        {
            let id = types.capability_type(capability);
            let of_type =
                need.capability_types.iter().map(|(wanted, _)| types.derives(id, *wanted)).min().unwrap_or(Answer::Yes);
            if of_type == Answer::No {
                continue;
            }
            match self.capability_fits(need, target, name, capability, valid) {
                Ok(answer) => fitting.push((
                    of_type.min(answer),
                    need.capability_types.iter().any(|(wanted, _)| Some(*wanted) == id),
                    name,
                )),
                Err(misfit) => refusal = refusal.or(Some(misfit)),
            }
        }
        sorted::sort_by_key(&mut fitting, |&(answer, exact, _)| std::cmp::Reverse((answer, exact)));
        match fitting.first() {
            Some(&(best, ..)) => {
                let capabilities =
                    fitting.iter().filter(|(answer, ..)| *answer == best).map(|(.., name)| (*name).clone()).collect();
                Ok(Fit { capabilities, certain: certain && best == Answer::Yes, habit: None })
            }
            None if !node.features.complete => {
                Ok(Fit { capabilities: need.capability_name.iter().cloned().collect(), certain: false, habit: None })
            }
            None => Err(refusal.unwrap_or_else(|| self.nothing_offered(need, target))),
        }
    }

    /// The node types that a relationship allows at its two ends. `Ok(false)` is "maybe".
    fn ends_fit(&self, need: &Need, target: usize) -> Result<bool, Misfit> {
        let (types, Some(id)) = (&self.types, need.relationship) else { return Ok(true) };
        let ends = [
            (types.inherited(id, |def| def.valid_sources.as_deref()), need.source, "starts only at"),
            (types.inherited(id, |def| def.valid_targets.as_deref()), target, "reaches only"),
        ];
        ends.into_iter().try_fold(true, |certain, (valid, node, verb)| {
            let valid = valid.unwrap_or_default();
            match types.derives_from_any(self.nodes[node].type_id, Kind::Node, valid) {
                Answer::No => {
                    let reason = format!(
                        "`{}` {verb} {}, but {}",
                        types.short_name(id),
                        self.one_of(Kind::Node, valid),
                        self.introduce(node)
                    );
                    Err(Misfit::new(reason, valid.first().map(|name| name.span)))
                }
                answer => Ok(certain && answer == Answer::Yes),
            }
        })
    }

    /// What the capability and the relationship ask of each other and of the source.
    fn capability_fits(
        &self,
        need: &Need,
        target: usize,
        name: &str,
        capability: &Refined<CapabilityDef>,
        reached: Option<&[Name]>,
    ) -> Result<Answer, Misfit> {
        let types = &self.types;
        let owner = self.nodes[target].name();
        let id = types.capability_type(capability);
        let sources = capability
            .latest(|def| def.valid_sources.as_deref())
            .or_else(|| types.inherited(id?, |def| def.valid_sources.as_deref()))
            .unwrap_or_default();
        let ways = capability
            .latest(|def| def.valid_relationships.as_deref())
            .or_else(|| types.inherited(id?, |def| def.valid_relationships.as_deref()))
            .unwrap_or_default();
        let reached = reached.unwrap_or_default();
        let relationship = || need.relationship.map_or("", |id| types.short_name(id));
        let refuse = |reason: String, list: &[Name]| Err(Misfit::new(reason, list.first().map(|name| name.span)));

        let reaches = |name: &Name| match types.find(Kind::Capability, Some(name)) {
            Some(wanted) => types.derives(id, wanted),
            None => types.derives_from_any(self.nodes[target].type_id, Kind::Node, std::slice::from_ref(name)),
        };
        let is_reached = reached.iter().map(reaches).max().unwrap_or(Answer::Yes);
        if is_reached == Answer::No {
            return refuse(
                format!(
                    "`{}` reaches only {}, and `{owner}` has nothing of that type that `{}` can use",
                    relationship(),
                    self.one_of(Kind::Capability, reached),
                    need.name
                ),
                reached,
            );
        }
        let takes_source = types.derives_from_any(self.nodes[need.source].type_id, Kind::Node, sources);
        if takes_source == Answer::No {
            return refuse(
                format!(
                    "the capability `{name}` of `{owner}` is only for {}, but {}",
                    self.one_of(Kind::Node, sources),
                    self.introduce(need.source)
                ),
                sources,
            );
        }
        let takes_way = types.derives_from_any(need.relationship, Kind::Relationship, ways);
        if takes_way == Answer::No {
            return refuse(
                format!(
                    "the capability `{name}` of `{owner}` is reached only by {}, not by `{}`",
                    self.one_of(Kind::Relationship, ways),
                    relationship()
                ),
                ways,
            );
        }
        Ok(is_reached.min(takes_source).min(takes_way))
    }

    fn nothing_offered(&self, need: &Need, target: usize) -> Misfit {
        let node = &self.nodes[target];
        let wanted = need.capability_types.last();
        let kind =
            with_article(&(wanted.map_or("fitting", |(id, _)| self.types.short_name(*id)).to_owned() + " capability"));
        let reason = match &need.capability_name {
            Some(name) if !node.features.capabilities.contains_key(name) => {
                return Misfit {
                    reason: format!("`{}` has no capability `{name}`", node.name()),
                    cause: None,
                    no_such_capability: true,
                };
            }
            Some(name) => format!("`{}` needs {kind}, and `{name}` of `{}` is not one", need.name, node.name()),
            None => format!("`{}` needs {kind}, but {}, which has none", need.name, self.introduce(target)),
        };
        Misfit::new(reason, wanted.map(|(_, span)| *span))
    }
}
