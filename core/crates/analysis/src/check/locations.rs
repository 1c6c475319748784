//! A node, its hosts and its guests must all run in one place.

use tosca_syntax::yaml::{Change, Entry};

use super::Checker;
use crate::diagnostic::{Code, Diagnostic, Fix, Remedy};
use crate::dialect::Document;
use crate::model::Template;
use crate::types::Features;

/// The map that takes any setting of a provider.
const FREE_SETTINGS: &str = "location-configuration";

impl Checker<'_> {
    pub(super) fn locations(&self) {
        for (claim, held) in &self.graph.locations().conflicts {
            let [name, other] = [claim, held].map(|claim| self.graph.nodes[claim.node].name());
            let whose = if name == other { "it also".into() } else { format!("`{other}`, in the same hosting stack,") };
            let message =
                format!("`{name}` is to run in `{}`, but {whose} runs in `{}`", claim.location, held.location);
            self.add(
                Diagnostic::new(Code::LocationConflict, claim.span, message)
                    .with_related(held.span, "that is said here"),
            );
        }
    }

    /// Reports the provider's dotted keys that stand among a location's properties, and returns it without them.
    pub(super) fn without_settings(
        &self,
        document: &Document,
        node: &Template,
        features: &Features,
    ) -> Option<Template> {
        features.properties.get(FREE_SETTINGS)?;
        let is_setting = |entry: &Entry| entry.name().contains('.') && !features.properties.contains_key(entry.name());
        let (settings, rest): (Vec<_>, _) = node.properties.iter().cloned().partition(is_setting);
        for setting in settings {
            let place =
                |keys: &[&str]| document.node_path(&node.name, &[&["properties"], keys, &[setting.name()]].concat());
            let is_free = node.property(FREE_SETTINGS).is_none_or(|map| map.value.entry(setting.name()).is_none());
            let remedy = Remedy::Changes(document.file, vec![Change::Move(place(&[]), place(&[FREE_SETTINGS]))]);
            let message = format!(
                "`{}` is a provider's setting, and belongs in `{FREE_SETTINGS}`; other tools may reject it here",
                setting.name()
            );
            let fix = is_free.then(|| Fix::guess(format!("Move it into `{FREE_SETTINGS}`"), remedy));
            self.add(Diagnostic::new(Code::LooseNotation, setting.key.span(), message).with_fix(fix));
        }
        Some(Template { properties: rest, ..node.clone() })
    }
}
