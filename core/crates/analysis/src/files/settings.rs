//! `tosca.toml`, the settings at the top of a project, and the comments that silence one line.

use toml_span::Value;
use tosca_syntax::hashed::HashMap;
use tosca_syntax::sorted;
use tosca_syntax::source::path::{self, folder, join};
use tosca_syntax::source::{FileId, Source, Span};

use super::FileStore;
use crate::csar::ignored::IgnoreRules;
use crate::diagnostic::{Class, Code, Diagnostic, closest, listed};
use crate::dialect::Document;
use crate::orchestrator::Orchestrator;

pub const SETTINGS: &str = "tosca.toml";

/// No import leads to it, and the manifests' ids lie above.
const FILE: FileId = FileId(u32::MAX / 2);
const KEYS: [&str; 4] = ["orchestrator", "import-paths", "exclude", "severity"];

#[derive(Clone, Copy, PartialEq)]
enum Severity {
    Error,
    Warning,
    Off,
}

#[derive(Default)]
pub struct Settings {
    pub(crate) orchestrator: Option<Orchestrator>,
    /// Spelt from where the file's own path is.
    pub(crate) import_paths: Vec<String>,
    /// Patterns as in `.gitignore`.
    exclude: Vec<String>,
    severities: HashMap<&'static str, Severity>,
    /// The file, with what is wrong in it.
    pub(crate) document: Option<Document>,
}

impl Settings {
    /// Those that are nearest to the entry file.
    pub(crate) fn around(store: &FileStore, entry: &str) -> Self {
        let paths = store.outwards(folder(entry)).into_iter().map(|base| join(&base, SETTINGS));
        let mut paths = paths.chain(store.outer_settings.clone()).filter(|path| store.exists(path));
        paths.find_map(|path| Some(Self::read(&path, store.read_aside(&path)?))).unwrap_or_default()
    }

    /// A setting that is at fault is left out, and the others hold.
    pub fn read(path: &str, source: Source) -> Self {
        let mut reader =
            Reader { text: source.text(), folder: folder(path), settings: Self::default(), faults: Vec::new() };
        match toml_span::parse(source.text()) {
            Ok(table) => reader.table(&table),
            Err(error) => reader.fault(error.span, format!("this is not TOML: {error}"), None),
        }
        let Reader { settings, mut faults, .. } = reader;
        sorted::sort_by_key(&mut faults, |fault| fault.span);
        Self { document: Some(Document::plain(FILE, path, source, faults)), ..settings }
    }

    pub(super) fn folder(&self) -> &str {
        self.document.as_ref().map_or("", |document| folder(&document.path))
    }

    /// Tells whether `exclude` takes a file, whose path starts where that of the settings does.
    pub fn exclusion(&self) -> impl Fn(&str) -> bool + use<> {
        let base = self.folder().to_owned();
        let patterns = self.exclude.join("\n");
        let ignore_rules =
            IgnoreRules::strict(move |folder| if folder.is_empty() { patterns.clone().into() } else { Vec::new() });
        move |file| {
            let inner = path::relative(&base, file);
            path::stays_inside(&inner) && ignore_rules.ignores(&inner, false, "")
        }
    }

    /// Gives a diagnostic of this text the severity that the project has chosen. False if it is silenced.
    pub(crate) fn weigh(&self, found: &mut Diagnostic, source: &Source) -> bool {
        let severity = self.severities.get(found.code.as_str()).copied();
        found.chosen = match severity {
            Some(Severity::Error) if !found.is_spared => Some(Class::Error),
            Some(Severity::Warning) if found.class() == Class::Error => Some(Class::Habit),
            _ => None,
        };
        severity != Some(Severity::Off) && !is_ignored(found, source)
    }
}

/// By `# tosca: ignore[code, code]` after it, on the line where it starts.
fn is_ignored(found: &Diagnostic, source: &Source) -> bool {
    // A whole file of JSON can be one line, with a diagnostic for each entry.
    const LONGEST_REST: usize = 2000;
    let start = found.span.start as usize;
    let rest = source.text().get(start..source.lines().end(start).max(start)).filter(|rest| rest.len() <= LONGEST_REST);
    let codes = |comment: &'_ str| {
        let list =
            comment.trim_start().strip_prefix("tosca:")?.trim_start().strip_prefix("ignore[")?.split_once(']')?.0;
        Some(list.split(',').any(|code| code.trim() == found.code.as_str()))
    };
    rest.unwrap_or_default().split('#').skip(1).any(|comment| codes(comment) == Some(true))
}

struct Reader<'a> {
    text: &'a str,
    folder: &'a str,
    settings: Settings,
    faults: Vec<Diagnostic>,
}

impl Reader<'_> {
    fn fault(&mut self, span: toml_span::Span, message: String, meant: Option<&str>) {
        self.fault_with_help(span, message, meant.map(|meant| format!("did you mean `{meant}`?")));
    }

    fn fault_with_help(&mut self, span: toml_span::Span, message: String, help: Option<String>) {
        let end = self.text.ceil_char_boundary(span.end);
        let span = Span::new(FILE, self.text.floor_char_boundary(span.start).min(end)..end);
        self.faults.push(Diagnostic { help, ..Diagnostic::new(Code::InvalidSettings, span, message) });
    }

    fn table(&mut self, table: &Value<'_>) {
        for (key, value) in table.as_table().into_iter().flatten() {
            match &*key.name {
                "orchestrator" => {
                    self.settings.orchestrator = value.as_str().and_then(Orchestrator::named);
                    if self.settings.orchestrator.is_none() {
                        let names = listed(Orchestrator::all().map(Orchestrator::name), "or");
                        self.fault(value.span, format!("`orchestrator` must be {names}"), None);
                    }
                }
                "import-paths" => self.import_paths(value),
                "exclude" => {
                    self.settings.exclude = self.texts("exclude", value).into_iter().map(|(text, _)| text).collect()
                }
                "severity" => self.severities(value),
                // Any other may be a later release's.
                other if let Some(meant) = closest(other, KEYS) => {
                    self.fault(key.span, format!("there is no setting `{other}`"), Some(meant))
                }
                _ => {}
            }
        }
    }

    fn texts(&mut self, key: &str, value: &Value<'_>) -> Vec<(String, toml_span::Span)> {
        let text = |item: &Value<'_>| Some((item.as_str()?.to_owned(), item.span));
        value.as_array().and_then(|items| items.iter().map(text).collect()).unwrap_or_else(|| {
            self.fault(value.span, format!("`{key}` must be a list of strings"), None);
            Vec::new()
        })
    }

    /// What lies under an import path can be packed, so a cloned repository must not name the rest of the disk.
    fn import_paths(&mut self, value: &Value<'_>) {
        for (written, span) in self.texts("import-paths", value) {
            match path::normalize(&written) {
                inner if path::stays_inside(&inner) => self.settings.import_paths.push(join(self.folder, &inner)),
                _ => {
                    let help = "move that folder into the project".into();
                    self.fault_with_help(span, format!("`{written}` is outside the project"), Some(help));
                }
            }
        }
    }

    fn severities(&mut self, value: &Value<'_>) {
        let Some(table) = value.as_table() else {
            return self.fault(value.span, "`severity` must be a table, with a key for each code".into(), None);
        };
        let codes = || Code::ALL.iter().map(|code| code.as_str());
        for (key, value) in table {
            let severity = match value.as_str() {
                Some("error") => Severity::Error,
                Some("warning") => Severity::Warning,
                Some("off") => Severity::Off,
                _ => {
                    self.fault(value.span, "a severity must be `error`, `warning` or `off`".into(), None);
                    continue;
                }
            };
            match codes().find(|code| *code == key.name) {
                Some(code) => _ = self.settings.severities.insert(code, severity),
                None => self.fault(key.span, format!("there is no code `{}`", key.name), closest(&key.name, codes())),
            }
        }
    }
}
