//! What a type defines must be complete, and must only narrow what it inherits.

use std::sync::Arc;

use tosca_syntax::hashed::HashSet;
use tosca_syntax::source::Span;
use tosca_syntax::yaml::Node;

use super::Checker;
use crate::diagnostic::{Code, Diagnostic};
use crate::model::{Bounds, CapabilityDef, Constraint, Kind, Members, Name, Parameter, RequirementDef, Schema};
use crate::references::{Scope, keys};
use crate::types::{Answer, Base, Evaluator, Features, Lookup, Refined, Shape, TypeId};

impl Checker<'_> {
    pub(super) fn definition(&self, id: TypeId) {
        let types = self.types;
        let def = self.types.def(id);
        let root = Arc::new(Features { complete: types.is_rooted(id), ..Features::default() });
        let inherited = types.parent(id).map_or(&root, |parent| types.features(Some(parent)));
        self.members(&def.members, inherited, true);
        for capability in &def.members.capabilities {
            self.capability_def(capability, inherited);
        }
        let mut seen = HashSet::default();
        for requirement in &def.members.requirements {
            if !seen.insert(&requirement.name.text) {
                self.report(
                    Code::DuplicateName,
                    requirement.name.span,
                    format!("`{}` defines the requirement `{}` twice", def.name, requirement.name),
                );
            }
            self.requirement_def(requirement, inherited);
        }
        for artifact in &def.members.artifacts {
            self.artifact(artifact, Scope::default());
        }
        if let Some(interface) = &def.interface {
            self.interface_type(interface);
        }
        if let Some(parent) = types.parent(id) {
            let target_kinds = [Kind::Node, Kind::Group];
            self.narrows_list(
                &def.valid_sources,
                types.inherited(parent, |def| def.valid_sources.as_deref()),
                &[Kind::Node],
            );
            self.narrows_list(
                &def.valid_targets,
                types.inherited(parent, |def| def.valid_targets.as_deref()),
                &target_kinds,
            );
            self.narrows_list(
                &def.valid_capabilities,
                types.inherited(parent, |def| def.valid_capabilities.as_deref()),
                &[Kind::Capability],
            );
            self.narrows_list(
                &def.valid_relationships,
                types.inherited(parent, |def| def.valid_relationships.as_deref()),
                &[Kind::Relationship],
            );
        }
        if def.kind == Kind::Data {
            self.scalar_type(id);
            self.schema(&def.schema, &types.shape_of_type(id));
            if let (Some(primitive), Some(property)) = (types.primitive_ancestor(id), def.members.properties.first()) {
                self.report(
                    Code::InvalidDefinition,
                    property.name.span,
                    format!("`{}` derives from `{primitive}`, so it cannot have properties", def.name),
                );
            }
        }
    }

    /// `adds` is false where members can only be refined, as in a capability definition.
    fn members(&self, members: &Members, inherited: &Features, adds: bool) {
        for (noun, defs, table) in [
            ("property", &members.properties, &inherited.properties),
            ("attribute", &members.attributes, &inherited.attributes),
        ] {
            for def in defs {
                let parent = table.get(&def.name.text);
                let rules = self.rules(def.name.span);
                // Alien4Cloud gives an attribute a function in place of a definition.
                let is_computed = def.bare && noun == "attribute" && self.document(def.name.span).extended;
                if parent.is_none() && inherited.complete && !rules.loosely_typed && !is_computed {
                    if !adds && (def.schema.type_name.is_none() || rules.strict_values) {
                        self.add(self.resolver.unknown(
                            Code::UnknownProperty,
                            &def.name,
                            format!("there is no {noun} `{}` to refine", def.name),
                            keys(table),
                        ));
                    } else if def.schema.type_name.is_none() {
                        self.report(
                            Code::MissingKey,
                            def.name.span,
                            format!("the {noun} `{}` needs the key `type`", def.name),
                        );
                    }
                }
                self.parameter(def, parent, Scope::default());
                if let Some(parent) = parent.filter(|_| rules.strict_refinement) {
                    self.refines(def, parent);
                }
            }
        }
        for interface in &members.interfaces {
            self.interface_def(interface, inherited);
        }
    }

    /// A parameter's schema, and its own values.
    pub(super) fn parameter(&self, def: &Arc<Parameter>, parent: Option<&Refined<Parameter>>, scope: Scope<'_>) {
        let refined = parent.map_or_else(|| Refined::new(def), |parent| parent.and(def));
        let shape = self.types.shape_of(&refined);
        self.schema(&def.schema, &shape);
        let is_absent = |value: &&Node| value.is_null() && !self.rules(def.name.span).strict_values;
        for value in def.default.iter().chain(&def.value).filter(|value| !is_absent(value)) {
            let before = self.found.borrow().len();
            self.value(value, def.name.span, &shape, &def.name, scope);
            // An optional property's default of `""`, `[]` or `{}` only says that there is none.
            if value.is_empty() && !refined.is_required() && !self.rules(def.name.span).strict_values {
                self.soften(before, Code::InvalidValue, Code::LooseValue);
            }
        }
    }

    /// `shape` is what the schema means together with those that it refines.
    fn schema(&self, schema: &Schema, shape: &Shape<'_>) {
        if let Some(name) =
            schema.type_name.as_ref().filter(|name| name.text == "scalar" && self.types.is_primitive(Kind::Data, name))
        {
            self.report(Code::InvalidDefinition, name.span, "`scalar` has no units; use a type that derives from it");
        }
        for constraint in &schema.constraints {
            match constraint {
                Constraint::Validation(node) => self.condition(node, Scope { in_validation: true, ..Scope::default() }),
                Constraint::Clause(clause) if Constraint::OPERATORS.contains(&clause.name()) => {
                    if let Some((span, message)) = Evaluator::new(self.types).nonsense(clause, shape) {
                        self.report(Code::InvalidConstraint, span, message);
                    }
                }
                Constraint::Clause(clause)
                    if self.rules(clause.span()).loosely_typed && Constraint::OF_MANAGER.contains(&clause.name()) => {}
                Constraint::Clause(clause) => self.add(Constraint::unknown(clause)),
            }
        }
        let inner = [
            (&schema.key, self.types.key_shape(shape), "key_schema"),
            (&schema.entry, self.types.entry_shape(shape), "entry_schema"),
        ];
        for (schema, inner_shape, key) in inner {
            let Some(schema) = schema else { continue };
            let fits =
                matches!(shape.base, Base::Map | Base::Any) || (shape.base == Base::List && key == "entry_schema");
            if let Some(name) = shape.name.filter(|name| !fits && self.rules(name.span).strict_values) {
                self.report(
                    Code::InvalidDefinition,
                    schema.type_name.as_ref().unwrap_or(name).span,
                    format!("the type `{name}` takes no `{key}`"),
                );
            }
            self.schema(schema, &inner_shape);
        }
    }

    fn refines(&self, def: &Parameter, parent: &Refined<Parameter>) {
        let name = &def.name;
        let first = parent.last().name.span;
        let refuse = |span, message: String| self.widened(span, message, first);
        if parent.iter().any(|def| def.value.is_some() && self.rules(def.name.span).strict_refinement) {
            let message = format!("`{name}` has a fixed value, so it cannot be refined");
            let diagnostic = Diagnostic::new(Code::InvalidRefinement, name.span, message);
            return self.add(diagnostic.with_related(first, "the inherited definition"));
        }
        if def.required == Some(false) && parent.is_required() {
            refuse(name.span, format!("`{name}` is required, and a refinement cannot make it optional"));
        }
        let (Some(new), Some(old)) = (&def.schema.type_name, parent.type_name()) else { return };
        let narrows = match (self.types.find(Kind::Data, Some(new)), self.types.find(Kind::Data, Some(old))) {
            (Some(new), Some(old)) => self.types.derives(Some(new), old) != Answer::No,
            (Some(new), None) => {
                !self.types.is_primitive(Kind::Data, old)
                    || !self.types.is_rooted(new)
                    || self.types.primitive_ancestor(new).is_some_and(|name| name.text == old.text)
            }
            (None, found) => {
                !self.types.is_primitive(Kind::Data, new)
                    || (found.is_none() && (new.text == old.text || !self.types.is_primitive(Kind::Data, old)))
            }
        };
        if !narrows {
            refuse(new.span, format!("`{new}` does not derive from `{old}`, the inherited type of `{name}`"));
        }
    }

    /// A type named in a refinement must derive from the one that it replaces.
    pub(super) fn narrows(&self, kind: Kind, new: Option<&Name>, old: Option<&Name>) {
        let (Some(new), Some(old)) = (new, old) else { return };
        let is_wider = self
            .types
            .find(kind, Some(old))
            .is_some_and(|old| self.types.derives(self.types.find(kind, Some(new)), old) == Answer::No);
        // The normative types are those of the main file's version, whose lineages may differ.
        if is_wider && self.rules(new.span).strict_refinement && self.types.sources.main().rules().strict_refinement {
            self.widened(new.span, format!("`{new}` does not derive from `{old}`, which it refines"), old.span);
        }
    }

    /// The orchestrators of 1.3 take a later definition in the place of the inherited one, as earlier versions did.
    fn widened(&self, span: Span, message: String, inherited: Span) {
        let diagnostic = match self.rules(span).strict_values {
            true => Diagnostic::new(Code::InvalidRefinement, span, message),
            false => Diagnostic::new(Code::LooseRefinement, span, message + "; other tools may reject that"),
        };
        self.add(diagnostic.with_related(inherited, "the inherited definition"));
    }

    /// Only TOSCA 2.0 says that a list of valid types cannot grow.
    fn narrows_list(&self, new: &Option<Vec<Name>>, old: Option<&[Name]>, kinds: &[Kind]) {
        let Some(old) = old else { return };
        for name in new.iter().flatten().filter(|name| self.rules(name.span).strict_values) {
            let Some((kind, id)) = kinds.iter().find_map(|&kind| Some((kind, self.types.find(kind, Some(name))?)))
            else {
                continue;
            };
            let of_kind: Vec<_> =
                old.iter().filter(|old| self.types.lookup(kind, old) != Lookup::Absent).cloned().collect();
            if of_kind.is_empty() || self.types.derives_from_any(Some(id), kind, &of_kind) == Answer::No {
                let message = format!("`{name}` derives from none of the types that the inherited list allows");
                self.add(
                    Diagnostic::new(Code::InvalidRefinement, name.span, message)
                        .with_related(old.first().map(|name| name.span), "the inherited list"),
                );
            }
        }
    }

    fn capability_def(&self, def: &Arc<CapabilityDef>, inherited: &Features) {
        let parent = inherited.capabilities.get(&def.name.text);
        if parent.is_none() && def.type_name.is_none() && inherited.complete {
            self.report(Code::MissingKey, def.name.span, format!("the capability `{}` needs the key `type`", def.name));
        }
        let parent_type = parent.and_then(|parent| parent.type_name());
        self.narrows(Kind::Capability, def.type_name.as_ref(), parent_type);
        let id = self.types.find(Kind::Capability, def.type_name.as_ref().or(parent_type));
        let before = self.types.refined(id, parent.into_iter().flat_map(Refined::iter).map(|def| &def.members));
        self.members(&def.members, &before, false);
    }

    /// What TOSCA 2.0 asks beyond 1.3 (8.4). The form on one line cannot have a relationship.
    fn final_requirement(
        &self,
        def: &RequirementDef,
        parent: Option<&Refined<RequirementDef>>,
        has_relationship: bool,
    ) {
        let types = self.types;
        let name = &def.name;
        if !has_relationship && !def.is_short && def.capability.is_some() {
            let message =
                format!("the requirement `{name}` needs the key `relationship`; other tools may reject it without");
            self.report(Code::LooseNotation, name.span, message);
        }
        let capability = def.capability.as_ref().or_else(|| parent?.latest(|def| def.capability.as_ref()));
        let (Some(node), Some(wanted), Some(_)) = (&def.node, types.find(Kind::Capability, capability), parent) else {
            return;
        };
        let offered = types.features(types.find(Kind::Node, Some(node)));
        if offered.complete
            && offered.capabilities.values().all(|def| types.derives(types.capability_type(def), wanted) == Answer::No)
        {
            let message =
                format!("`{node}` has no capability of the type `{}`, which `{name}` needs", types.full_name(wanted));
            self.report(Code::InvalidRefinement, node.span, message);
        }
    }

    fn requirement_def(&self, def: &RequirementDef, inherited: &Features) {
        let types = self.types;
        let name = &def.name;
        let parent = inherited.requirements.get(&name.text);
        let node = def.node.as_ref().or_else(|| parent?.latest(|def| def.node.as_ref()));
        match &def.capability {
            Some(capability) => {
                let offered = node.map(|node| types.features(types.find(Kind::Node, Some(node))));
                if !offered
                    .is_some_and(|features| features.capabilities.contains_key(&capability.text) || !features.complete)
                {
                    self.type_name(capability, &[Kind::Capability]);
                }
            }
            None if parent.is_some() || !inherited.complete => {}
            None if def.node.is_some() || def.relationship.is_some() => {
                let code = if self.rules(name.span).strict_values { Code::MissingKey } else { Code::LooseNotation };
                self.report(code, name.span, format!("the requirement `{name}` needs the key `capability`"));
            }
            None => {
                self.report(Code::MissingKey, name.span, format!("the requirement `{name}` needs the key `capability`"))
            }
        }
        let relationship = def.relationship.as_ref().or_else(|| parent?.latest(|def| def.relationship.as_ref()));
        if self.rules(name.span).relationships_refine {
            self.final_requirement(def, parent, relationship.is_some() || !inherited.complete);
        }
        let refinements = parent.into_iter().flat_map(Refined::iter).map(|def| &def.relationship_members);
        self.members(
            &def.relationship_members,
            &types.refined(types.find(Kind::Relationship, relationship), refinements),
            false,
        );
        let Some(parent) = parent else { return };
        self.narrows(Kind::Capability, def.capability.as_ref(), parent.latest(|def| def.capability.as_ref()));
        self.narrows(Kind::Node, def.node.as_ref(), parent.latest(|def| def.node.as_ref()));
        self.narrows(Kind::Relationship, def.relationship.as_ref(), parent.latest(|def| def.relationship.as_ref()));
        let old = types.occurrences(parent);
        let is_wider =
            |new: Bounds| new.least < old.least || old.most.is_some_and(|most| new.most.is_none_or(|new| new > most));
        if def.occurrences.is_some_and(is_wider) && self.rules(name.span).counts_are_final {
            let message = format!("the count range of `{name}` must lie within the one that it refines");
            self.add(
                Diagnostic::new(Code::InvalidRefinement, name.span, message)
                    .with_related(parent.last().name.span, "the inherited definition"),
            );
        }
    }
}
