//! What a Cloudify operation or workflow runs must be a script, or a task of a plugin that is declared.

use super::Checker;
use crate::diagnostic::Code;
use crate::dialect::Document;
use crate::files::artifact_path;
use crate::model::Name;

/// Those that Cloudify's base types declare.
pub(crate) const BASE_PLUGINS: [&str; 4] = ["agent", "cfy_extensions", "default_workflows", "script"];

impl Checker<'_> {
    pub(super) fn tasks(&self, document: &Document) {
        let sources = &self.types.sources;
        // A part of a blueprint may lean on the plugins of the whole, which imports the base types.
        if self.types.is_partial() || sources.main().model.imports.is_empty() {
            return;
        }
        let declared =
            || sources.own().flat_map(|document| &document.model.plugins).map(|name| &**name).chain(BASE_PLUGINS);
        for task in &document.model.tasks {
            // A task is written `plugin.module.function`, perhaps after a namespace.
            let is_dotted = task.matches('.').count() > 1
                && task.chars().all(|letter| letter.is_alphanumeric() || "._-".contains(letter));
            let plain = task.rsplit("--").next().unwrap_or(task);
            let is_declared =
                || declared().any(|plugin| plain.strip_prefix(plugin).is_some_and(|rest| rest.starts_with('.')));
            if is_dotted && !is_declared() && artifact_path(self.store, document, &sources.main().path, task).is_none()
            {
                let (plugin, rest) = plain.split_once('.').unwrap_or_default();
                let meant: Vec<_> = declared().map(|plugin| format!("{plugin}.{rest}")).collect();
                let name = Name { text: plain.into(), span: task.span };
                let message = format!("there is no plugin `{plugin}`, and no script `{task}`");
                self.add(self.resolver.unknown(
                    Code::UnknownReference,
                    &name,
                    message,
                    meant.iter().map(String::as_str),
                ));
            }
        }
    }
}
