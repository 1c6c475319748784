//! A template may assign only what its type defines, and must assign what that requires.

use smol_str::SmolStr;
use tosca_syntax::source::limits;

use super::Checker;
use super::values::ValueHolder;
use crate::diagnostic::{Code, Diagnostic, Fix, Remedy};
use crate::model::{Kind, Name, Parameter, Template};
use crate::references::{Scope, Subject, keys};
use crate::types::{Features, Refined};

impl Checker<'_> {
    pub(super) fn nodes(&self) {
        for index in 0..self.graph.nodes.len() {
            self.node(index);
        }
        for template in self.graph.relationships.values() {
            let features = self.types.features(self.types.find(Kind::Relationship, template.type_name.as_ref()));
            self.template(template, features, Scope::of(Subject::Unknown));
            if let Some(name) = template.copy.as_ref().filter(|name| !self.graph.relationships.contains_key(&name.text))
            {
                let message = format!("there is no relationship template named `{name}`");
                self.add(self.resolver.unknown(Code::UnknownReference, name, message, keys(&self.graph.relationships)));
            }
        }
        for name in &self.graph.copy_cycles {
            self.report(Code::ReferenceCycle, name.span, format!("copying `{name}` leads back to this template"));
        }
        for name in &self.graph.long_copies {
            let message = format!("more than {} templates copy one another", limits::CHAIN);
            self.report(Code::LimitExceeded, name.span, message);
        }
        for template in &self.graph.duplicates {
            let first = self.graph.find(&template.name).map(|node| self.graph.nodes[node].template.name.span);
            let diagnostic = Diagnostic::new(
                Code::DuplicateName,
                template.name.span,
                format!("there is already a node named `{}`", template.name),
            );
            self.add(diagnostic.with_related(first, "the other node"));
        }
    }

    fn node(&self, index: usize) {
        let node = &self.graph.nodes[index];
        let scope = Scope { in_copy: node.template.copy.is_some(), ..Scope::of(Subject::Node(index)) };
        let template = &*node.template;
        let name = node.name();
        let document = self.document(template.name.span);
        if template.type_name.is_none()
            && !document.rules().has_ports
            && template.body.only_entry().is_some_and(|only| only.name() == "relationships")
            && !self.graph.is_partial()
        {
            self.report(Code::MissingKey, template.name.span, "a node template needs the key `type`");
        }
        let mapped = self
            .graph
            .topologies()
            .flat_map(|topology| &topology.substitution)
            .flat_map(|substitution| &substitution.properties);
        let is_matched = document.extended && node.type_id.is_some_and(|id| self.types.def(id).is_abstract);
        let partial = template.partial
            || is_matched
            || mapped.into_iter().any(|mapping| mapping.to.len() > 1 && mapping.to[0].text == *name);
        let set = |property: &str, value| Some(document.set_property(name, None, property, value));
        let plain = self.without_settings(document, template, &node.features);
        self.assignments(
            plain.as_ref().unwrap_or(template),
            &node.features,
            &ValueHolder { label: &|| format!("`{name}`"), span: template.name.span, partial, set: &set },
            scope,
        );
        if let Some(origin) = &template.copy {
            let further = self.node_named(origin).and_then(|origin| self.graph.nodes[origin].template.copy.as_ref());
            if let Some(further) = further.filter(|_| self.graph.copy_cycles.is_empty()) {
                let message =
                    format!("`{origin}` is itself a copy, so it cannot be copied; other tools may reject that");
                self.add(
                    Diagnostic::new(Code::LooseNotation, origin.span, message)
                        .with_related(further.span, "it copies this"),
                );
            }
        }
        for artifact in &template.artifacts {
            self.artifact(artifact, scope);
        }
        let mut partial = partial;
        for assigned in &template.capabilities {
            if let Err(diagnostic) = self.resolver.capability_of(index, &assigned.name) {
                partial |= !diagnostic.fixes.is_empty();
                self.add(*diagnostic);
            }
        }
        let mut idle = Vec::new();
        for (capability, features) in node.features.capabilities.keys().zip(self.types.capabilities_of(node.type_id)) {
            let assigned = template.capability(capability);
            let set = |property: &str, value| Some(document.set_property(name, Some(capability), property, value));
            let label = || format!("the capability `{capability}` of `{name}`");
            let owner = ValueHolder { label: &label, span: assigned.unwrap_or(template).name.span, partial, set: &set };
            match assigned {
                Some(assigned) => self.assignments(assigned, features, &owner, scope),
                None if self.graph.using(index, capability).next().is_some() => {
                    self.properties(&[], features, &owner, scope)
                }
                None if partial => {}
                None => {
                    let needed = features.properties.iter().filter(|(_, def)| self.types.needs_value(def));
                    idle.extend(needed.map(|(property, def)| (capability.clone(), property.clone(), def.clone())));
                }
            }
        }
        self.idle_capabilities(template, &idle);
    }

    /// One diagnostic for a node, however many values its unused capabilities lack.
    fn idle_capabilities(&self, template: &Template, lacking: &[(SmolStr, SmolStr, Refined<Parameter>)]) {
        let Some(((capability, property, def), others)) = lacking.split_first() else { return };
        let name = &template.name;
        let rest = match others.len() {
            0 => "; nothing uses the capability".into(),
            more => format!(", and for {more} more; nothing uses those capabilities"),
        };
        let message = format!(
            "the capability `{capability}` of `{name}` needs a value for the property `{property}`{rest}, but other tools may reject that"
        );
        let change =
            self.document(name.span).set_property(name, Some(capability), property, self.types.placeholder(def));
        let fix = Fix::guess(
            format!("Add `{property}` with a value to fill in"),
            Remedy::Changes(name.span.file, vec![change]),
        );
        let diagnostic = Diagnostic::new(Code::UnassignedCapability, name.span, message);
        self.add(
            diagnostic
                .with_related(def.first().name.span, "it is required here")
                .with_fix(others.is_empty().then_some(fix)),
        );
    }

    /// A template that is not a node.
    pub(super) fn template(&self, template: &Template, features: &Features, scope: Scope<'_>) {
        let owner = ValueHolder {
            label: &|| format!("`{}`", template.name),
            span: template.name.span,
            partial: template.partial,
            set: &|_, _| None,
        };
        self.assignments(template, features, &owner, scope);
    }

    pub(super) fn assignments(
        &self,
        template: &Template,
        features: &Features,
        owner: &ValueHolder<'_>,
        scope: Scope<'_>,
    ) {
        self.properties(&template.properties, features, owner, scope);
        for entry in template
            .properties
            .iter()
            .filter(|entry| entry.value.scalar().is_none() && self.is_circular(&entry.value, scope))
        {
            self.report(
                Code::ReferenceCycle,
                entry.key.span(),
                format!("the value of `{}` depends on itself", entry.name()),
            );
        }
        for entry in &template.attributes {
            let value = self.resolver.attribute_value(entry);
            match (
                features.attributes.get(entry.name()).or(features.properties.get(entry.name())),
                Name::of(&entry.key),
            ) {
                (Some(def), _) => self.value(value, entry.key.span(), &self.types.shape_of(def), entry.name(), scope),
                (None, Some(name)) if features.complete => {
                    let message = format!("{} has no attribute `{name}`", (owner.label)());
                    self.add(self.resolver.unknown(Code::UnknownProperty, &name, message, keys(&features.attributes)));
                }
                _ => self.expression(value, scope),
            }
        }
        for interface in &template.interfaces {
            self.interface_assignment(interface, template, features, scope);
        }
        for expression in &template.expressions {
            self.expression(expression, Scope { subject: Subject::Unknown, ..scope });
        }
    }
}
