//! Which orchestrator a template seems to be written for.

use tosca_syntax::source::path;

use super::Orchestrator;
use crate::dialect::{Dialect, Document, VERSION_KEY};
use crate::files::Sources;

/// `None` if its files do not show it.
pub fn suggested(sources: &Sources) -> Option<Orchestrator> {
    let main = sources.main();
    let root = main.root.as_ref()?;
    let version = root.get(VERSION_KEY)?.text()?;
    let uses = |start: &str| {
        sources.own().flat_map(|document| &document.model.type_uses).any(|used| used.name.starts_with(start))
    };
    let runs_playbooks = |document: &Document| document.model.named_files().iter().any(|file| path::is_yaml(file));
    let is_onaps = uses("org.openecomp") || uses("org.onap");
    Orchestrator::named(match main.dialect {
        Dialect::Cloudify => "cloudify",
        _ if main.extended || is_onaps => return None,
        _ if version == "tosca_2_0" && root.entry("topology_template").is_some() => "opera",
        Dialect::Tosca2_0 => return None,
        _ if version.contains("_profile_for_")
            || sources.documents.iter().any(|document| document.is_tosca_parsers()) =>
        {
            "tosca-parser"
        }
        Dialect::Tosca1_2 if uses("tosca.nodes.nfv.VNF") && !uses("tosca.nodes.nfv.NS") => "tacker",
        Dialect::Tosca1_3 if sources.own().any(|document| runs_playbooks(document)) => "opera",
        _ => return None,
    })
}
