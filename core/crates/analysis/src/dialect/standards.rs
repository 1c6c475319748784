//! Built-in types that are not normative: those of ETSI, and those that a tool supplies by itself.
//!
//! No import links to them. A name means one of them only if no file of the user's defines it.

use std::sync::Arc;

use tosca_syntax::hashed::IndexMap;
use tosca_syntax::source::path;
use tosca_syntax::yaml::{Node, Value};

use super::document::Document;
use super::profiles::named;
use super::version::{Dialect, VERSION_KEY};
use crate::orchestrator::Orchestrator;

/// Oldest first. Each profile holds only what differs from the version before.
const ETSI_VERSIONS: [&str; 4] = ["2.5.1", "2.6.1", "2.7.1", "3.3.1"];
const TOSCA_PARSER: &str = "tosca-parser";

/// An import of one of the files of ETSI's SOL001.
#[derive(Clone, Copy, Debug)]
pub struct EtsiImport {
    /// It is the file for network services or for physical functions.
    is_for_services: bool,
    is_common: bool,
    version: Option<&'static str>,
}

impl EtsiImport {
    /// `None` too for a version that is not built in.
    pub fn named_by(location: &str, importer: Dialect) -> Option<Self> {
        let location = path::without_query(location);
        let name = path::file_name(location).strip_prefix("etsi_nfv_sol001_")?.strip_suffix("_types.yaml")?;
        let (part, number) = name.split_once('_').unwrap_or((name, ""));
        let number = number.replace('_', ".");
        let folders = location.split('/').map(|folder| folder.trim_start_matches('v'));
        let is_version = |text: &&str| text.split('.').map(|part| part.parse::<u8>().is_ok()).eq([true; 3]);
        let version = match folders.chain([&*number]).rfind(is_version) {
            Some(written) => Some(*ETSI_VERSIONS.iter().find(|version| **version == written)?),
            None => None,
        };
        let is_for_services = matches!(part, "nsd" | "pnfd");
        let is_known = is_for_services || matches!(part, "common" | "vnfd");
        (is_known && importer < Dialect::Tosca2_0).then_some(Self {
            is_for_services,
            is_common: part == "common",
            version,
        })
    }
}

/// The version that stands in for these imports, and its profiles. If no import names one, it is that of a part which
/// the user has a copy of, or else the one that tools use with the main file's version of TOSCA.
pub fn etsi(imports: &[EtsiImport], documents: &[Arc<Document>]) -> (&'static str, Vec<Arc<Document>>) {
    let has_services = imports.iter().any(|import| import.is_for_services);
    let of_copy = |document: &Arc<Document>| {
        EtsiImport::named_by(path::file_name(&document.path), document.dialect)?;
        let written = document.root.as_ref()?.get("metadata")?.get("template_version")?.text()?;
        ETSI_VERSIONS.into_iter().find(|version| *version == written)
    };
    let usual = match documents[0].dialect {
        Dialect::Tosca1_3 => "3.3.1",
        _ if has_services => "2.7.1",
        _ => "2.6.1",
    };
    let named_version = imports.iter().find_map(|import| import.version);
    let version = named_version.or_else(|| documents.iter().find_map(of_copy)).unwrap_or(usual);
    let parts = if has_services { &["vnf", "ns"][..] } else { &["vnf"] };
    let layers = ETSI_VERSIONS.iter().filter(|layer| **layer <= version);
    (
        version,
        layers.flat_map(|layer| parts.iter().filter_map(move |part| named(&format!("etsi-{part}-{layer}")))).collect(),
    )
}

/// The common and VNFD types of a version, as the text of one file. Orchestrators want them in the package.
pub fn etsi_text(version: &str) -> String {
    let layers = ETSI_VERSIONS.iter().filter(|layer| **layer <= version);
    let layers: Vec<_> = layers.filter_map(|layer| named(&format!("etsi-vnf-{layer}"))).collect();
    let mut sections = IndexMap::<_, IndexMap<_, _>>::default();
    let entries = layers.iter().flat_map(|layer| layer.root.iter().flat_map(Node::entries));
    for section in entries.filter(|section| section.name().ends_with("_types")) {
        let types = section.value.entries().iter().map(|def| (def.name(), Value::of(&def.value)));
        sections.entry(section.name()).or_default().extend(types);
    }
    let language = layers.last().and_then(|layer| layer.root.as_ref()?.get(VERSION_KEY)?.text()).unwrap_or_default();
    let about = format!("The common and VNFD types of ETSI GS NFV-SOL 001 V{version}, as TOSCA Designer has them.");
    let metadata = Value::map([("template_name", "ETSI SOL001".into()), ("template_version", version.into())]);
    let head = [(VERSION_KEY, language.into()), ("description", about.as_str().into()), ("metadata", metadata)];
    let sections = sections.into_iter().map(|(name, types)| (name, Value::map(types)));
    format!("{}\n", Value::map(head.into_iter().chain(sections)).to_yaml().trim_end())
}

/// The text for one of these imports' files. The common types go into the VNFD's file if both are imported.
pub fn etsi_file(import: EtsiImport, all: &[EtsiImport], version: &str) -> Option<String> {
    let text = all.iter().all(|other| !other.is_for_services).then(|| etsi_text(version))?;
    let is_empty = import.is_common && all.iter().any(|other| !other.is_common);
    Some(if is_empty { text.split_inclusive('\n').take(1).collect() } else { text })
}

/// The built-in profile that a version line names.
pub(super) fn profile_of_version(version: &str) -> Option<&'static str> {
    match version {
        "tosca_simple_profile_for_nfv_1_0_0" => Some("nfv-1.0"),
        "tosca_simple_profile_for_mec_1_0_0" => Some("mec-1.0"),
        _ => None,
    }
}

impl Document {
    /// The profiles that its version line and its imports bring, beside ETSI's.
    pub fn vendor_profiles(&self) -> impl Iterator<Item = Arc<Document>> {
        let version = self.root.as_ref().and_then(|root| root.get(VERSION_KEY)).and_then(Node::text);
        let of_version = version.and_then(profile_of_version);
        let uses_tacker = || self.model.type_uses.iter().any(|used| used.name.to_lowercase().contains(".tacker"));
        let is_aliens = |location: &str| location.starts_with("tosca-normative-types:") && location.contains("ALIEN");
        let tacker = (of_version == Some("nfv-1.0") && uses_tacker()).then_some("tacker");
        let alien = self.model.imports.iter().any(|import| is_aliens(&import.location)).then_some("alien4cloud");
        [of_version, tacker, alien].into_iter().flatten().filter_map(named)
    }

    /// Whether it holds the types that tosca-parser has beside the normative ones.
    pub fn is_tosca_parsers(&self) -> bool {
        self.is_built_in() && named(TOSCA_PARSER).is_some_and(|profile| profile.file == self.file)
    }
}

/// Those of tosca-parser, if a file uses one that no file defines.
pub fn tosca_parser_types(documents: &[Arc<Document>]) -> Option<Arc<Document>> {
    let profile = named(TOSCA_PARSER).filter(|_| documents[0].dialect < Dialect::Tosca2_0)?;
    let defines = |document: &Arc<Document>, name: &str| document.model.types.iter().any(|def| def.name.text == name);
    let is_wanted = |name: &str| defines(&profile, name) && !documents.iter().any(|document| defines(document, name));
    let mut uses = documents.iter().flat_map(|document| &document.model.type_uses);
    uses.any(|used| is_wanted(&used.name)).then(|| profile.clone())
}

/// Those that an orchestrator has beside the normative ones, or in their place.
pub fn types_of(orchestrator: Orchestrator) -> impl Iterator<Item = Arc<Document>> {
    orchestrator.profile().types.iter().filter_map(|name| named(name))
}
