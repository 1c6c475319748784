//! What a type's definitions take for granted in their version, and must say in the target's.

use tosca_analysis::model::{Constraint, Kind, Members, Parameter, TypeDef};
use tosca_analysis::types::{Evaluator, Features, Refined, Verdict};
use tosca_syntax::hashed::HashSet;
use tosca_syntax::source::Span;
use tosca_syntax::yaml::{Node, Value};

use super::{Pass, primitives};

fn once() -> Value {
    Value::list(["1", "1"].map(|bound| Value::Plain(bound.into()))).in_flow()
}

impl Pass<'_> {
    /// Returns the names of types that it has removed.
    pub(super) fn definitions(&mut self) -> HashSet<Span> {
        let types = self.types;
        let mut restated = HashSet::default();
        for def in &self.document.model.types {
            let is_it = |id: &&_| types.def(**id).name.span == def.name.span;
            let Some(&id) = types.named(def.kind, &def.name).iter().find(is_it) else { continue };
            let root = Features { complete: types.is_rooted(id), ..Features::default() };
            let inherited = types.parent(id).map_or(&root, |parent| types.features(Some(parent)));
            self.refinements(&def.members, inherited, &mut restated);
            for capability in &def.members.capabilities {
                let earlier = inherited.capabilities.get(&capability.name.text);
                let of_type = || types.features(types.find(Kind::Capability, capability.type_name.as_ref())).clone();
                let features = earlier.filter(|_| capability.type_name.is_none());
                let features = features.map_or_else(of_type, |def| types.capability_features(def));
                self.refinements(&capability.members, &features, &mut restated);
            }
            if self.target.rules().has_paths {
                self.requirements(&def.members, inherited);
                self.interface_types(&def.members, inherited);
                self.root_relationship(def);
            }
        }
        restated
    }

    /// In 1.x any relationship can fill a requirement that names none. In 2.0 it must derive from the one that is named.
    fn root_relationship(&mut self, def: &TypeDef) {
        let body = self.batch.value(def.name.span).filter(|_| def.kind == Kind::Relationship && def.parent.is_none());
        if let Some(body) = body {
            let root = self.in_profile("Root");
            self.batch.add(body, "derived_from", root.as_str().into());
        }
    }

    fn refinements(&mut self, members: &Members, inherited: &Features, restated: &mut HashSet<Span>) {
        self.defaults(members);
        for def in &members.properties {
            let Some(earlier) = inherited.properties.get(&def.name.text) else { continue };
            self.widening(def, earlier);
            // The profile's type for such a property is not the one that the result defines, and need not be repeated.
            let is_normative = self.types.sources.document(earlier.first().name.span.file).is_built_in();
            let name = def.schema.type_name.as_ref().filter(|name| primitives::named(name).is_some());
            if let Some(name) = name.filter(|_| is_normative && self.target.rules().has_paths) {
                self.batch.remove(name.span, false);
                restated.insert(name.span);
            }
        }
    }

    /// Before 1.3 a definition's constraints replace the inherited ones, and since then they add to them.
    fn widening(&mut self, def: &Parameter, earlier: &Refined<Parameter>) {
        let own = &def.schema.constraints;
        if self.document.rules().strict_refinement || own.is_empty() || def.schema.type_name.is_none() {
            return;
        }
        let shape = self.types.shape_of(earlier);
        let evaluator = Evaluator::new(self.types);
        let clause = |constraint: &Constraint| match constraint {
            Constraint::Clause(clause) => Some((clause.name().to_owned(), Value::of(&clause.value))),
            Constraint::Validation(_) => None,
        };
        let is_implied = |old: &Constraint| {
            let is_bound = |name: &str| name == "in_range" || name.starts_with("greater_") || name.starts_with("less_");
            let meets = |value: &Node| {
                let value = evaluator.read(value, &shape);
                value.is_some_and(|value| matches!(evaluator.judge(old, &value, &shape), Verdict::Met))
            };
            own.iter().any(|new| match new {
                _ if clause(new) == clause(old) => true,
                _ if let Some(choices) = new.choices() => choices.iter().all(meets),
                Constraint::Clause(range) if range.name() == "in_range" => {
                    clause(old).is_some_and(|(name, _)| is_bound(&name)) && range.value.items().iter().all(meets)
                }
                _ => false,
            })
        };
        let inherited = earlier.schemas().flat_map(|schema| &schema.constraints);
        for (name, operand) in inherited.filter(|old| !is_implied(old)).filter_map(clause) {
            let title = self.target.rules().title;
            let message = format!(
                "these constraints replaced the inherited `{name}: {operand}`; in {title} it holds too, so fewer values may pass"
            );
            self.note(def.name.span, message);
        }
    }

    /// Before 1.3 a value alone is a default, and since then it is fixed.
    fn defaults(&mut self, members: &Members) {
        let bare = members.properties.iter().filter(|def| def.bare && !self.document.rules().strict_refinement);
        for value in bare.filter_map(|def| def.value.as_ref()).collect::<Vec<_>>() {
            self.batch.rewrite(value.span(), Value::map([("default", self.value(value))]));
        }
    }

    /// In 1.x an interface's name often stands for its type.
    fn interface_types(&mut self, members: &Members, inherited: &Features) {
        for name in members.interfaces.iter().filter(|def| def.type_name.is_none()).map(|def| &def.name) {
            let is_new = !inherited.interfaces.contains_key(self.normative_interface(name).unwrap_or(name));
            if let Some(body) = self.batch.value(name.span).filter(|_| is_new && inherited.complete)
                && let Some(type_name) = self.renamed(name, &[Kind::Interface])
            {
                self.batch.add(body, "type", type_name.as_str().into());
            }
        }
    }

    /// A requirement occurs once in 1.x unless it says otherwise, and any number of times in 2.0.
    /// There it must also name its relationship.
    fn requirements(&mut self, members: &Members, inherited: &Features) {
        for def in members.requirements.iter().filter(|def| !inherited.requirements.contains_key(&def.name.text)) {
            let Some(body) = self.batch.value(def.name.span) else { continue };
            if let (Some(name), Some(_)) = (&def.capability, body.text()) {
                let capability = self.renamed(name, &[Kind::Capability]).unwrap_or_else(|| name.to_string());
                let relationship = self.in_profile("Root");
                let long = Value::map([
                    ("capability", capability.as_str().into()),
                    ("relationship", relationship.as_str().into()),
                    ("count_range", once()),
                ]);
                self.batch.rewrite(body.span(), long);
                continue;
            }
            if def.capability.is_none() {
                let any = self.in_profile("Node");
                self.batch.add(body, "capability", any.as_str().into());
            }
            if def.relationship.is_none() {
                let any = self.in_profile("Root");
                self.batch.add(body, "relationship", any.as_str().into());
            }
            if def.occurrences.is_none() {
                self.batch.add(body, "count_range", once());
            }
        }
    }
}
