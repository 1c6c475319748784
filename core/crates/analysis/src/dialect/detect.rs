//! Which language a file is in: by its version line, or else by its importer or its shape.

use tosca_syntax::source::{FileId, Source, Span, TextEdit, lines_with_ends};
use tosca_syntax::yaml::{Node, parse};

use super::standards::profile_of_version;
use super::version::{Dialect, Rules, VERSION_KEY};
use crate::diagnostic::{Code, Diagnostic, Fix, Remedy, closest};
use crate::model::Kind;

/// What a file's version line says.
#[derive(Clone, Debug)]
pub(super) struct Declared {
    pub dialect: Dialect,
    /// The standard name of its version.
    pub name: String,
    /// It is a vendor's extension of the language, so keys that are not TOSCA's are expected.
    pub extended: bool,
    /// It names a profile whose types are not built in.
    pub brings_types: bool,
}

impl From<Dialect> for Declared {
    fn from(dialect: Dialect) -> Self {
        Self { dialect, name: dialect.rules().name.into(), extended: false, brings_types: false }
    }
}

impl Dialect {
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
    let text = entry.value.text().unwrap_or_default();
    let span = entry.value.span();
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
        let brings_types = text.contains("profile_for_") && profile_of_version(text).is_none();
        let help =
            brings_types.then(|| "this profile's own types are not built in, so unknown types are not reported".into());
        let fix = respelt.then(|| Fix::respelling(span, name));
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

/// Whether a file is meant to be TOSCA, however broken it is: it has a version line, perhaps misspelt, or a topology.
pub fn is_meant_as_tosca(bytes: &[u8]) -> bool {
    const TOPOLOGIES: [&str; 3] = ["topology_template", "service_template", "node_templates"];
    let is_mark = |key: &str| key == VERSION_KEY || TOPOLOGIES.contains(&key) || closest(key, [VERSION_KEY]).is_some();
    // The marks are ASCII, so whatever else there is can go, and the encoding does not matter.
    let ascii = bytes.iter().filter(|byte| (1..0x80).contains(*byte));
    let source = Source::new(ascii.map(|byte| char::from(*byte)).collect::<String>());
    let starts_with_mark = |line: &str| is_mark(line.split(':').next().unwrap_or(line).trim_end());
    if lines_with_ends(source.text()).any(starts_with_mark) {
        return true;
    }
    // In JSON, or when all is indented, only the parser can tell the top level.
    let has_marks = TOPOLOGIES.iter().chain([&VERSION_KEY]).any(|mark| source.text().contains(mark));
    let is_marked = |root: Node| root.entries().iter().any(|entry| is_mark(entry.name()));
    has_marks && parse(&source, FileId(0)).root.is_none_or(is_marked)
}
