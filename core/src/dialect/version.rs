//! Which language a file is in, and what follows from that.

use serde::Deserialize;

use crate::diagnostic::{Code, Diagnostic, Fix, Remedy, closest};
use crate::model::{Bounds, Kind};
use crate::source::{Source, Span, TextEdit};
use crate::syntax::Node;

pub const VERSION_KEY: &str = "tosca_definitions_version";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
pub enum Dialect {
    #[serde(rename = "1.0")]
    Tosca1_0,
    #[serde(rename = "1.1")]
    Tosca1_1,
    #[serde(rename = "1.2")]
    Tosca1_2,
    #[serde(rename = "1.3")]
    Tosca1_3,
    #[serde(rename = "2.0")]
    Tosca2_0,
    Cloudify,
}

/// What the same model means in one version.
#[derive(Debug)]
pub struct Rules {
    /// The version's standard name.
    pub name: &'static str,
    /// Its name for people.
    pub title: &'static str,
    /// The key that holds the topology, if that is not at the top of the file.
    pub topology_key: Option<&'static str>,
    /// The nodes of imported files join the topology.
    pub merges_topologies: bool,
    /// An imported file also sees the types of the main file and of its other imports.
    pub shared_scope: bool,
    /// What may stand between a namespace and a name.
    pub namespace_separators: &'static [&'static str],
    /// Edges fill named requirements and reach capabilities. Otherwise each is just a relationship.
    pub has_ports: bool,
    /// How often a requirement occurs if its definition does not say.
    pub default_occurrences: Bounds,
    /// Having some assignments, but fewer than the lower bound, is an error.
    pub counts_are_final: bool,
    /// An assignment's relationship must derive from that of the definition.
    pub relationships_refine: bool,
    /// A derived type can only narrow what it inherits, and a value alone fixes a property.
    pub strict_refinement: bool,
    /// An assignment that names its own relationship can stand without a requirement definition.
    pub ad_hoc_requirements: bool,
    /// No value is converted: `1.0` is not a version, `True` is not a boolean, null is not absence.
    pub strict_values: bool,
    /// Definitions need no type, a string takes any value, and interfaces and attributes need no
    /// definition.
    pub loosely_typed: bool,
    /// A type or template may add operations to an interface that it did not get from the interface's type.
    pub types_add_operations: bool,
    /// Functions start with `$`, and reach other nodes by TOSCA paths.
    pub has_paths: bool,
    /// The names of the types that need no definition.
    pub primitives: &'static [&'static str],
}

const TOSCA_1_0: Rules = Rules {
    name: "tosca_simple_yaml_1_0",
    title: "TOSCA 1.0",
    topology_key: Some("topology_template"),
    merges_topologies: false,
    shared_scope: true,
    namespace_separators: &[":", "."],
    has_ports: true,
    default_occurrences: Bounds::ONE,
    counts_are_final: false,
    relationships_refine: false,
    strict_refinement: false,
    ad_hoc_requirements: true,
    strict_values: false,
    loosely_typed: false,
    types_add_operations: true,
    has_paths: false,
    primitives: &[
        "string",
        "integer",
        "float",
        "boolean",
        "timestamp",
        "null",
        "version",
        "range",
        "list",
        "map",
        "scalar-unit.size",
        "scalar-unit.time",
        "scalar-unit.frequency",
        "scalar-unit.bitrate",
    ],
};
const TOSCA_1_1: Rules = Rules { name: "tosca_simple_yaml_1_1", title: "TOSCA 1.1", ..TOSCA_1_0 };
const TOSCA_1_2: Rules = Rules { name: "tosca_simple_yaml_1_2", title: "TOSCA 1.2", ..TOSCA_1_0 };
const TOSCA_1_3: Rules = Rules {
    name: "tosca_simple_yaml_1_3",
    title: "TOSCA 1.3",
    strict_refinement: true,
    ad_hoc_requirements: false,
    ..TOSCA_1_0
};
const TOSCA_2_0: Rules = Rules {
    name: "tosca_2_0",
    title: "TOSCA 2.0",
    topology_key: Some("service_template"),
    shared_scope: false,
    namespace_separators: &[":"],
    default_occurrences: Bounds::ANY,
    counts_are_final: true,
    relationships_refine: true,
    strict_values: true,
    types_add_operations: false,
    has_paths: true,
    primitives: &[
        "string",
        "integer",
        "float",
        "boolean",
        "bytes",
        "nil",
        "timestamp",
        "scalar",
        "version",
        "list",
        "map",
    ],
    ..TOSCA_1_3
};
const CLOUDIFY: Rules = Rules {
    name: "cloudify_dsl",
    title: "Cloudify DSL",
    topology_key: None,
    merges_topologies: true,
    namespace_separators: &["--"],
    has_ports: false,
    default_occurrences: Bounds::ANY,
    loosely_typed: true,
    primitives: &[
        "string",
        "integer",
        "float",
        "boolean",
        "list",
        "dict",
        "regex",
        "textarea",
        "secret_key",
        "deployment_id",
        "blueprint_id",
        "capability_value",
        "scaling_group",
        "node_id",
        "node_type",
        "node_instance",
        "operation_name",
    ],
    ..TOSCA_1_0
};

/// What a file's version line says.
#[derive(Clone, Debug)]
pub(super) struct Declared {
    pub dialect: Dialect,
    /// The standard name of its version.
    pub name: String,
    /// It is a vendor's extension of the language, so keys that are not TOSCA's are expected.
    pub extended: bool,
    /// It names a profile, such as that for NFV, whose types are not built in.
    pub brings_types: bool,
}

impl From<Dialect> for Declared {
    fn from(dialect: Dialect) -> Self {
        Self { dialect, name: dialect.rules().name.into(), extended: false, brings_types: false }
    }
}

impl Dialect {
    pub const TOSCA: [Dialect; 5] = [Self::Tosca1_0, Self::Tosca1_1, Self::Tosca1_2, Self::Tosca1_3, Self::Tosca2_0];

    pub fn rules(self) -> &'static Rules {
        match self {
            Self::Tosca1_0 => &TOSCA_1_0,
            Self::Tosca1_1 => &TOSCA_1_1,
            Self::Tosca1_2 => &TOSCA_1_2,
            Self::Tosca1_3 => &TOSCA_1_3,
            Self::Tosca2_0 => &TOSCA_2_0,
            Self::Cloudify => &CLOUDIFY,
        }
    }

    /// Types that real files use as primitives, although this version does not have them.
    pub fn borrowed_primitives(self) -> &'static [&'static str] {
        match self {
            Self::Tosca1_0 | Self::Tosca1_1 => &["json"],
            Self::Tosca2_0 => {
                &["range", "scalar-unit.size", "scalar-unit.time", "scalar-unit.frequency", "scalar-unit.bitrate"]
            }
            _ => &[],
        }
    }

    /// 1.x files also name their version by its namespace.
    fn standard(text: &str) -> Option<Self> {
        let number = text.strip_prefix("http://docs.oasis-open.org/tosca/ns/simple/yaml/");
        let named =
            |dialect: &Self| text == dialect.rules().name || number == dialect.rules().title.strip_prefix("TOSCA ");
        Self::TOSCA.into_iter().find(named)
    }

    /// The version that a vendor's string stands for, and whether the vendor extends the grammar.
    fn vendor(text: &str) -> Option<(Self, bool)> {
        if let Some(number) = text.strip_prefix("alien_dsl_") {
            return Some((if number.starts_with('1') { Self::Tosca1_0 } else { Self::Tosca1_2 }, true));
        }
        let rest = text.strip_prefix("yorc_").unwrap_or(text).strip_prefix("tosca_simple_")?;
        let (family, number) = rest.split_once("_1_")?;
        let dialect = *Self::TOSCA[..4].get(number.split('_').next()?.parse::<usize>().ok()?)?;
        let known = matches!(family, "yaml" | "profile_yaml" | "openecomp") || family.starts_with("profile_for_");
        known.then_some((dialect, text.starts_with("yorc_") || number.contains("_wd")))
    }

    /// The language that a file without a usable version line looks like.
    fn by_shape(root: &Node) -> Option<Self> {
        let has = |keys: &[&str]| keys.iter().any(|key| root.entry(key).is_some());
        let mut parents = root
            .get("node_types")
            .map_or(&[][..], Node::entries)
            .iter()
            .filter_map(|entry| entry.value.get("derived_from")?.text());
        if has(&["service_template", "profile", "functions"]) {
            Some(Self::Tosca2_0)
        } else if has(&["topology_template"]) {
            Some(Self::Tosca1_3)
        } else if has(&["plugins", "relationships", "node_templates", "policy_triggers"])
            || parents.any(|name| name.starts_with("cloudify."))
        {
            Some(Self::Cloudify)
        } else {
            let is_types = |key: &str| {
                key.strip_suffix("_types").is_some_and(|kind| Kind::ALL.iter().any(|known| known.as_str() == kind))
            };
            (has(&["imports"]) || root.entries().iter().any(|entry| is_types(entry.name()))).then_some(Self::Tosca1_3)
        }
    }
}

/// Reads the version line. `importer` is the language of the file that imports this one.
/// `None` means that the file is not TOSCA at all.
pub(super) fn detect(
    source: &Source,
    root: &Node,
    importer: Option<Dialect>,
    out: &mut Vec<Diagnostic>,
) -> Option<Declared> {
    let Some(entry) = root.entry(VERSION_KEY) else { return undeclared(source, root, importer, out) };
    let (text, span) = (entry.value.text().unwrap_or_default(), entry.value.span());
    if text.strip_prefix("cloudify_dsl_1_").is_some_and(|minor| minor.parse::<u8>().is_ok_and(|minor| minor <= 5)) {
        return Some(Declared { name: text.into(), ..Dialect::Cloudify.into() });
    }
    let declared = if let Some(dialect) = Dialect::standard(text) {
        dialect.into()
    } else if let Some((dialect, extended)) = Dialect::vendor(text) {
        let Rules { name, title, .. } = dialect.rules();
        let message =
            format!("`{text}` is not a standard version; it is read as {title}, but other tools may reject the file");
        let respelt = !extended && text.contains("yaml_1_");
        let brings_types = text.contains("profile_for_");
        let help =
            brings_types.then(|| "this profile's own types are not built in, so unknown types are not reported".into());
        let fix = respelt.then(|| Fix::rewrite(span, name));
        out.push(Diagnostic { help, ..Diagnostic::new(Code::VendorVersion, span, message) }.with_fix(fix));
        Declared { extended, brings_types, ..dialect.into() }
    } else {
        let guess = if text.contains('2') && !text.contains('1') { Dialect::Tosca2_0 } else { Dialect::Tosca1_3 };
        let dialect = importer.or(Dialect::by_shape(root)).unwrap_or(guess);
        let names = Dialect::TOSCA.map(|dialect| dialect.rules().name);
        let message = format!("`{text}` is not a version of TOSCA; the file is read as {}", dialect.rules().title);
        let diagnostic =
            Diagnostic::new(Code::UnknownVersion, if text.is_empty() { entry.key.span() } else { span }, message);
        out.push(if text.is_empty() { diagnostic } else { diagnostic.suggest(text, names) });
        dialect.into()
    };
    // JSON gives its keys no order.
    if root.entries().first().is_some_and(|first| first.name() != VERSION_KEY) && !root.is_flow() {
        let message = "the version must be the first key of the file; some tools will reject it here";
        out.push(Diagnostic::new(Code::VersionNotFirst, entry.key.span(), message));
    }
    Some(declared)
}

fn undeclared(source: &Source, root: &Node, importer: Option<Dialect>, out: &mut Vec<Diagnostic>) -> Option<Declared> {
    let start = root.span().start as usize;
    let first_line = Span::new(root.span().file, start..source.lines().end(start).max(start));
    let misspelt = root.entries().iter().find(|entry| closest(entry.name(), [VERSION_KEY]).is_some());
    if let Some(dialect) = misspelt.and_then(|entry| Dialect::standard(entry.value.text()?)) {
        return Some(dialect.into()); // Reported as an unknown key.
    }
    let has_sections = root.entries().iter().any(|entry| matches!(entry.name(), "description" | "metadata"));
    let Some(dialect) = importer.filter(|_| root.map().is_some()).or(Dialect::by_shape(root)) else {
        out.push(match root.map() {
            _ if root.is_null() => Diagnostic::new(Code::EmptyFile, first_line, "this file is empty")
                .with_help(format!("a TOSCA file starts with a line such as `{VERSION_KEY}: tosca_simple_yaml_1_3`")),
            Some(_) if has_sections => {
                Diagnostic::new(Code::MissingVersion, first_line, format!("this file has no `{VERSION_KEY}`"))
            }
            Some(_) => Diagnostic::new(
                Code::NotTosca,
                first_line,
                format!(
                    "this is not a TOSCA file: it is YAML, but has no `{VERSION_KEY}` and none of TOSCA's sections"
                ),
            ),
            None => Diagnostic::new(
                Code::NotTosca,
                first_line,
                format!("this is not a TOSCA file: it holds {}, not a map of sections", root.describe()),
            ),
        });
        return None;
    };
    // Cloudify's plugin and type files have no version line.
    if dialect != Dialect::Cloudify || (importer.is_none() && root.entry("node_templates").is_some()) {
        let name = if dialect == Dialect::Cloudify { "cloudify_dsl_1_3" } else { dialect.rules().name };
        let line = format!("{VERSION_KEY}: {name}{}", source.lines().newline(start));
        let remedy = Remedy::Text(first_line.file, TextEdit::insert(start, line + source.lines().before(start)));
        let message = format!("this file has no `{VERSION_KEY}`; it is read as {}", dialect.rules().title);
        let fix = (!root.is_flow()).then(|| Fix::guess(format!("Declare `{name}`"), remedy));
        out.push(Diagnostic::new(Code::MissingVersion, first_line, message).with_fix(fix));
    }
    Some(dialect.into())
}
