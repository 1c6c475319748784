//! What a type has once its ancestors' definitions and its own are put together.

use std::sync::Arc;

use smol_str::SmolStr;
use tosca_syntax::hashed::IndexMap;
use tosca_syntax::yaml::Node;

use super::{TypeId, Types};
use crate::model::{
    Artifact, Bounds, CapabilityDef, Interface, Kind, Members, Name, Operation, Parameter, RequirementDef, Schema,
};

/// One definition and those that refine it, oldest first. It is never empty.
#[derive(Debug)]
pub struct Refined<T>(Vec<Arc<T>>);

impl<T> Clone for Refined<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> Refined<T> {
    pub fn new(def: &Arc<T>) -> Self {
        Self(vec![def.clone()])
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &T> {
        self.0.iter().map(|def| &**def)
    }

    pub fn first(&self) -> &T {
        &self.0[0]
    }

    pub fn last(&self) -> &T {
        &self.0[self.0.len() - 1]
    }

    /// What the last definition to say it says.
    pub fn latest<'a, R>(&'a self, value: impl Fn(&'a T) -> Option<R>) -> Option<R> {
        self.iter().rev().find_map(value)
    }

    /// The same with one more refinement.
    pub fn and(&self, def: &Arc<T>) -> Self {
        Self(self.0.iter().chain([def]).cloned().collect())
    }
}

impl Refined<Parameter> {
    /// The definitions that still count, oldest first.
    fn in_force(&self) -> impl DoubleEndedIterator<Item = &Parameter> {
        self.0[self.0.iter().rposition(|def| def.replaces).unwrap_or(0)..].iter().map(|def| &**def)
    }

    pub fn schemas(&self) -> impl Iterator<Item = &Schema> {
        self.in_force().map(|def| &def.schema)
    }

    pub fn type_name(&self) -> Option<&Name> {
        self.in_force().rev().find_map(|def| def.schema.type_name.as_ref())
    }

    /// The value that it has if none is assigned.
    pub fn fallback(&self) -> Option<&Node> {
        self.in_force().rev().find_map(|def| def.value.as_ref().or(def.default.as_ref()))
    }

    pub fn is_required(&self) -> bool {
        self.in_force().rev().find_map(|def| def.required).unwrap_or(true)
    }
}

impl Refined<CapabilityDef> {
    pub fn type_name(&self) -> Option<&Name> {
        self.latest(|def| def.type_name.as_ref())
    }

    /// The most relationships that it takes, if there is a limit.
    pub fn capacity(&self) -> Option<usize> {
        self.latest(|def| def.occurrences)?.most
    }
}

type Table<T> = IndexMap<SmolStr, Refined<T>>;

fn refine<'a, T: 'a>(table: &mut Table<T>, defs: impl IntoIterator<Item = &'a Arc<T>>, name: impl Fn(&T) -> &Name) {
    for def in defs {
        table
            .entry(name(def).text.clone())
            .and_modify(|refined| refined.0.push(def.clone()))
            .or_insert_with(|| Refined::new(def));
    }
}

/// Inherited members come first.
#[derive(Clone, Debug, Default)]
pub struct Features {
    pub properties: Table<Parameter>,
    pub attributes: Table<Parameter>,
    pub capabilities: Table<CapabilityDef>,
    pub requirements: Table<RequirementDef>,
    pub interfaces: Table<Interface>,
    pub artifacts: Table<Artifact>,
    /// False if the type or an ancestor is unknown, so that it may have more.
    pub complete: bool,
}

impl Features {
    /// The name in the first definition of a member. `section` is the key that such members stand under.
    pub fn origin(&self, section: &str, name: &str) -> Option<&Name> {
        match section {
            "properties" => Some(&self.properties.get(name)?.first().name),
            "attributes" => Some(&self.attributes.get(name)?.first().name),
            "capabilities" => Some(&self.capabilities.get(name)?.first().name),
            "requirements" => Some(&self.requirements.get(name)?.first().name),
            "interfaces" => Some(&self.interfaces.get(name)?.first().name),
            "artifacts" => Some(&self.artifacts.get(name)?.first().template.name),
            _ => None,
        }
    }

    fn refine(&mut self, members: &Members) {
        refine(&mut self.properties, &members.properties, |def| &def.name);
        refine(&mut self.attributes, &members.attributes, |def| &def.name);
        refine(&mut self.capabilities, &members.capabilities, |def| &def.name);
        refine(&mut self.requirements, &members.requirements, |def| &def.name);
        refine(&mut self.interfaces, &members.interfaces, |def| &def.name);
        refine(&mut self.artifacts, &members.artifacts, |def| &def.template.name);
        self.complete &= !members.partial;
    }
}

/// An interface with all that its type and its refinements define.
#[derive(Debug, Default)]
pub struct Operations {
    pub inputs: Table<Parameter>,
    pub operations: Table<Operation>,
    pub complete: bool,
}

impl Operations {
    /// The inputs of one operation, the interface's own included.
    pub fn inputs_of(&self, operation: &str) -> Table<Parameter> {
        let mut inputs = self.inputs.clone();
        let definitions = self.operations.get(operation).into_iter().flat_map(Refined::iter);
        refine(&mut inputs, definitions.flat_map(|def| &def.inputs), |def| &def.name);
        inputs
    }
}

impl Types {
    /// An unknown type has no features, and they are not complete.
    pub fn features(&self, id: Option<TypeId>) -> &Arc<Features> {
        let Some(id) = id else { return &self.unknown };
        self.entry(id).features.get_or_init(|| {
            let mut features = Features { complete: self.is_rooted(id), ..Features::default() };
            for ancestor in self.lineage(id).collect::<Vec<_>>().into_iter().rev() {
                features.refine(&self.def(ancestor).members);
            }
            Arc::new(features)
        })
    }

    /// A type's features with refinements from elsewhere.
    pub fn refined<'a>(&self, id: Option<TypeId>, refinements: impl IntoIterator<Item = &'a Members>) -> Arc<Features> {
        let mut features = self.features(id).clone();
        for members in refinements {
            if !(members.properties.is_empty() && members.attributes.is_empty() && members.interfaces.is_empty()) {
                Arc::make_mut(&mut features).refine(members);
            }
        }
        features
    }

    pub fn capability_type(&self, capability: &Refined<CapabilityDef>) -> Option<TypeId> {
        self.find(Kind::Capability, capability.type_name())
    }

    pub fn capability_features(&self, capability: &Refined<CapabilityDef>) -> Arc<Features> {
        self.refined(self.capability_type(capability), capability.iter().map(|def| &def.members))
    }

    /// The features of each capability of a node type, in the order of its [`Features::capabilities`].
    pub fn capabilities_of(&self, id: Option<TypeId>) -> &[Arc<Features>] {
        let Some(id) = id else { return &[] };
        let all = || self.features(Some(id)).capabilities.values().map(|def| self.capability_features(def)).collect();
        self.entry(id).capabilities.get_or_init(all)
    }

    pub fn occurrences(&self, requirement: &Refined<RequirementDef>) -> Bounds {
        let default = || self.sources.document(requirement.first().name.span.file).rules().default_occurrences;
        requirement.latest(|def| def.occurrences).unwrap_or_else(default)
    }

    /// Whether a template must give this property a value.
    pub fn needs_value(&self, property: &Refined<Parameter>) -> bool {
        let loosely_typed = || self.sources.document(property.first().name.span.file).rules().loosely_typed;
        // There, a property of a data type starts as that type's defaults.
        let is_composed = || property.type_name().is_some_and(|name| !self.is_primitive(Kind::Data, name));
        property.is_required() && property.fallback().is_none() && !(loosely_typed() && is_composed())
    }

    pub fn operations<'a>(
        &self,
        id: Option<TypeId>,
        refinements: impl IntoIterator<Item = &'a Interface>,
    ) -> Operations {
        let mut all = Operations { complete: id.is_some_and(|id| self.is_rooted(id)), ..Operations::default() };
        let mut add = |interface: &Interface| {
            refine(&mut all.inputs, &interface.inputs, |def| &def.name);
            refine(&mut all.operations, &interface.operations, |def| &def.name);
        };
        let lineage: Vec<_> = id.into_iter().flat_map(|id| self.lineage(id)).collect();
        lineage.into_iter().rev().filter_map(|id| self.def(id).interface.as_deref()).for_each(&mut add);
        refinements.into_iter().for_each(add);
        all
    }
}
