//! Interfaces, their operations, and the artifacts that implement them.

use std::sync::Arc;

use super::{Checker, Scope, keys};
use crate::diagnostic::{Code, Diagnostic};
use crate::hashed::IndexMap;
use crate::model::{Artifact, Interface, Kind, Name, Operation, Parameter, Template};
use crate::source::path;
use crate::types::{Features, Lookup, Operations, Refined};
use crate::workspace::artifact_path;

impl Checker<'_> {
    pub(super) fn interface_type(&self, interface: &Interface) {
        let strict = self.rules(interface.name.span).strict_values;
        for implementation in interface.operations.iter().flat_map(|operation| &operation.implementation) {
            let message = "an interface type only declares operations; a node or relationship implements them";
            self.report(
                if strict { Code::InvalidDefinition } else { Code::LooseNotation },
                implementation.span,
                message,
            );
        }
        for input in interface.inputs.iter().chain(interface.operations.iter().flat_map(|operation| &operation.inputs))
        {
            if input.bare && input.value.as_ref().is_some_and(|value| value.scalar().is_some()) {
                self.report(
                    Code::WrongShape,
                    input.name.span,
                    format!(
                        "`{}` is an input of an interface type, so it must be a definition with a `type`",
                        input.name
                    ),
                );
            }
            self.parameter(input, None, Scope::default());
        }
    }

    /// What is known of the interface that `name` means. Many files use its type's name for it.
    pub(super) fn interface_named(
        &self,
        name: &Name,
        own_type: Option<&Name>,
        features: &Features,
    ) -> Option<Operations> {
        let type_of = |def: &Refined<Interface>| {
            self.types.find(Kind::Interface, def.latest(|def| def.type_name.as_ref()).or(Some(&def.first().name)))
        };
        let as_type = self.types.lookup(Kind::Interface, name);
        let of_that_type =
            || features.interfaces.values().find(|def| type_of(def).is_some() && type_of(def) == as_type.found());
        let def = features.interfaces.get(&name.text).or_else(of_that_type);
        let id = match own_type {
            Some(_) => self.types.find(Kind::Interface, own_type),
            None if def.is_none() && as_type == Lookup::Absent => {
                return (!features.complete).then(Operations::default);
            }
            None => def.map_or(as_type.found(), type_of),
        };
        let mut operations = self.types.operations(id, def.into_iter().flat_map(Refined::iter));
        operations.complete &= features.complete;
        Some(operations)
    }

    pub(super) fn interface_def(&self, interface: &Interface, inherited: &Features) {
        let (name, rules) = (&interface.name, self.rules(interface.name.span));
        let parent = inherited.interfaces.get(&name.text);
        self.narrows(
            Kind::Interface,
            interface.type_name.as_ref(),
            parent.and_then(|def| def.latest(|def| def.type_name.as_ref())),
        );
        if interface.type_name.is_none() {
            self.mention_interface(name, inherited);
        }
        let known = self.interface_named(name, interface.type_name.as_ref(), inherited);
        if known.is_none() && !rules.loosely_typed {
            let code = if rules.strict_refinement { Code::MissingKey } else { Code::LooseNotation };
            self.add(self.unknown(
                code,
                name,
                format!("the interface `{name}` is not inherited, so it needs the key `type`"),
                keys(&inherited.interfaces),
            ));
        }
        // Its artifacts may be those of a derived type, or of a template.
        self.interface(
            interface,
            &known.unwrap_or_default(),
            !rules.types_add_operations,
            &|file| !file.contains(['/', '.']),
            Scope::default(),
        );
    }

    pub(super) fn interface_assignment(
        &self,
        interface: &Interface,
        template: &Template,
        features: &Features,
        scope: Scope<'_>,
    ) {
        let (name, loosely_typed) = (&interface.name, self.rules(interface.name.span).loosely_typed);
        self.mention_interface(name, features);
        let known = self.interface_named(name, interface.type_name.as_ref(), features);
        if known.is_none() && !loosely_typed {
            self.add(self.unknown(
                Code::UnknownOperation,
                name,
                format!("`{}` has no interface `{name}`", template.name),
                keys(&features.interfaces),
            ));
        }
        let implementing = interface
            .operations
            .iter()
            .flat_map(|operation| &operation.implementation)
            .flat_map(|found| &found.artifacts);
        for file in implementing.filter_map(|artifact| artifact.file.as_ref()) {
            let own =
                template.artifacts.iter().map(|artifact| &artifact.template.name).find(|name| name.text == file.text);
            own.or(features.origin("artifacts", file)).inspect(|origin| self.mention(file.span, origin));
        }
        let is_artifact = |file: &str| {
            features.artifacts.contains_key(file)
                || template.artifacts.iter().any(|artifact| artifact.template.name.text == file)
        };
        self.interface(interface, &known.unwrap_or_default(), !loosely_typed, &is_artifact, scope);
    }

    /// `closed` means that it cannot add operations.
    fn interface(
        &self,
        interface: &Interface,
        known: &Operations,
        closed: bool,
        is_artifact: &dyn Fn(&str) -> bool,
        scope: Scope<'_>,
    ) {
        let inputs = |own: &[Arc<Parameter>], inherited: &IndexMap<_, Refined<Parameter>>| {
            for input in own {
                self.parameter(input, inherited.get(&input.name.text), scope);
            }
        };
        inputs(&interface.inputs, &known.inputs);
        for Operation { name, implementation, inputs: own, outputs } in
            interface.operations.iter().map(|operation| &**operation)
        {
            if closed && known.complete && !known.operations.contains_key(&name.text) {
                let message = format!("the interface `{}` has no operation `{name}`", interface.name);
                self.add(self.unknown(Code::UnknownOperation, name, message, keys(&known.operations)));
            }
            self.mention_operation(name, known);
            inputs(own, &known.inputs_of(name));
            for mapping in outputs {
                self.attribute_mapping(mapping, scope);
            }
            for artifact in implementation.iter().flat_map(|implementation| &implementation.artifacts) {
                if !artifact.file.as_ref().is_some_and(|file| is_artifact(file)) {
                    self.artifact(artifact, scope);
                }
            }
        }
    }

    pub(super) fn artifact(&self, artifact: &Artifact, scope: Scope<'_>) {
        let Artifact { template, file, repository } = artifact;
        if template.type_name.is_some() {
            // A type may leave an artifact's values to its templates.
            let template = Template { partial: !scope.in_topology, ..template.clone() };
            self.template(
                &template,
                self.types.features(self.types.find(Kind::Artifact, template.type_name.as_ref())),
                scope,
            );
        }
        if let Some(repository) = repository {
            return self.repository(repository);
        }
        let Some(file) = file.as_ref().filter(|file| path::looks_like_file(file)) else { return };
        if artifact_path(self.library, self.document(file.span), &self.types.workspace.main().path, file).is_none() {
            let diagnostic =
                Diagnostic::new(Code::MissingArtifact, file.span, format!("the file `{file}` was not found"));
            self.add(diagnostic.with_help("it must be in the package when the template is deployed"));
        }
    }
}
