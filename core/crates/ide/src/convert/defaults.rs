//! Normative types have other defaults in other versions, and a node that relies on one gets another value.

use tosca_analysis::graph::Graph;
use tosca_analysis::model::Template;
use tosca_analysis::types::{Features, Types};
use tosca_syntax::hashed::HashSet;
use tosca_syntax::yaml::Value;

use super::Converter;
use crate::report::Note;

/// The default of a property, if it is a normative one. `Some(None)` is a normative property without a default.
fn normative_default(types: &Types, features: &Features, name: &str) -> Option<Option<String>> {
    let Some(def) = features.properties.get(name) else { return Some(None) };
    let file = def.fallback().map_or(def.last().name.span, |default| default.span()).file;
    types.sources.document(file).is_built_in().then(|| def.fallback().map(|default| Value::of(default).to_string()))
}

impl Converter {
    /// Lists each such default once, at the first node that relies on it. A capability counts if it is
    /// assigned or wired. The two graphs have the same nodes.
    pub fn compare_defaults(&mut self, before: &Graph, after: &Graph) {
        let main = after.types.sources.main();
        let mut told = HashSet::default();
        // A node that has lost its type is told of as such.
        let pairs = before.nodes.iter().zip(&after.nodes).enumerate();
        for (index, (old, new)) in pairs.filter(|(_, (_, new))| new.type_id.is_some()) {
            let mut compare = |given: Option<&Template>, was: &Features, is: &Features| {
                let is_assigned =
                    |name: &str| given.is_some_and(|given| given.properties.iter().any(|one| one.name() == name));
                for name in was.properties.keys().chain(is.properties.keys()).filter(|name| !is_assigned(name)) {
                    let defaults =
                        normative_default(&before.types, was, name).zip(normative_default(&after.types, is, name));
                    let Some((was, is)) = defaults.filter(|(was, is)| was != is) else { continue };
                    let [was, is] =
                        [was, is].map(|default| default.map_or("none".into(), |value| format!("`{value}`")));
                    let message =
                        format!("the normative default of `{name}` was {was}, and is {is} in {}", main.rules().title);
                    if told.insert(message.clone()) {
                        let place: Vec<_> = main.node_path(new.name(), &[]).iter().map(ToString::to_string).collect();
                        self.notes.insert(Note { file: main.path.clone(), place: place.join("/"), message });
                    }
                }
            };
            compare(Some(&old.template), &old.features, &new.features);
            let is_wired = |name: &str| before.incoming(index).any(|edge| edge.capability.as_deref() == Some(name));
            let is_used = |name: &str| old.template.capability(name).is_some() || is_wired(name);
            for (name, was) in old.features.capabilities.iter().filter(|(name, _)| is_used(name)) {
                let is = new.features.capabilities.get(name).map(|is| after.types.capability_features(is));
                compare(old.template.capability(name), &before.types.capability_features(was), &is.unwrap_or_default());
            }
        }
    }
}
