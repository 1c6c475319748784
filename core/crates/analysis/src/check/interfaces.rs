//! Interfaces, their operations, and the artifacts that implement them.

use std::sync::Arc;

use tosca_syntax::hashed::IndexMap;
use tosca_syntax::source::path;

use super::Checker;
use crate::diagnostic::{Code, Diagnostic};
use crate::files::{artifact_path, is_shelved};
use crate::model::{Artifact, Interface, Kind, Operation, Parameter, Template};
use crate::references::{Scope, keys};
use crate::types::{Features, Operations, Refined};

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

    pub(super) fn interface_def(&self, interface: &Interface, inherited: &Features) {
        let name = &interface.name;
        let rules = self.rules(interface.name.span);
        let parent = inherited.interfaces.get(&name.text);
        self.narrows(
            Kind::Interface,
            interface.type_name.as_ref(),
            parent.and_then(|def| def.latest(|def| def.type_name.as_ref())),
        );
        let known = self.resolver.interface_named(name, interface.type_name.as_ref(), inherited);
        if known.is_none() && !rules.loosely_typed {
            let code = if rules.strict_refinement { Code::MissingKey } else { Code::LooseNotation };
            self.add(self.resolver.unknown(
                code,
                name,
                format!("the interface `{name}` is not inherited, so it needs the key `type`"),
                keys(&inherited.interfaces),
            ));
        }
        self.starts_at_self(interface);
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
        let name = &interface.name;
        let loosely_typed = self.rules(interface.name.span).loosely_typed;
        let known = self.resolver.interface_named(name, interface.type_name.as_ref(), features);
        if known.is_none() && !loosely_typed {
            self.add(self.resolver.unknown(
                Code::UnknownOperation,
                name,
                format!("`{}` has no interface `{name}`", template.name),
                keys(&features.interfaces),
            ));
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
        for Operation { name, implementation, inputs: own, outputs, .. } in
            interface.operations.iter().map(|operation| &**operation)
        {
            if closed && known.complete && !known.operations.contains_key(&name.text) {
                let message = format!("the interface `{}` has no operation `{name}`", interface.name);
                self.add(self.resolver.unknown(Code::UnknownOperation, name, message, keys(&known.operations)));
            }
            inputs(own, &known.inputs_of(name));
            for mapping in outputs {
                self.found.borrow_mut().extend(self.resolver.attribute_mapping(mapping, scope));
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
        let sources = &self.types.sources;
        let document = self.document(file.span);
        // Only the YAML of a library is fetched.
        let is_there = sources.origins.contains_key(&document.file)
            || artifact_path(self.store, document, &sources.main().path, file).is_some()
            || is_shelved(self.store, document, file);
        if !is_there {
            let diagnostic =
                Diagnostic::new(Code::MissingArtifact, file.span, format!("the file `{file}` was not found"));
            self.add(diagnostic.with_help("it must be in the package when the template is deployed"));
        }
    }
}
