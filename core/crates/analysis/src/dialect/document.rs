//! One file, read as far as it can be without looking at any other.

use tosca_syntax::source::{FileId, Source, Span, lines_with_ends};
use tosca_syntax::yaml::{Node, Parsed, Step, parse, reparse};

use super::detect::{Declared, detect};
use super::grammar::FILE;
use super::reader::{Reader, Written};
use super::version::{DRAFT_2_0, Dialect, MERGING_1_3, Rules};
use crate::diagnostic::{Code, Diagnostic};
use crate::model::Model;
use crate::orchestrator::Orchestrator;

#[derive(Debug)]
pub struct Document {
    pub file: FileId,
    pub path: String,
    pub source: Source,
    /// `None` when the text is not YAML.
    pub root: Option<Node>,
    /// The parser found nothing to report.
    is_plain_yaml: bool,
    pub dialect: Dialect,
    /// The standard name of its version; `None` when it is not TOSCA.
    pub version: Option<String>,
    /// It is in a vendor's extension of TOSCA, whose types differ from the normative ones.
    pub extended: bool,
    /// The one that it is read for.
    pub orchestrator: Option<Orchestrator>,
    /// It names TOSCA 2.0, and is read as the drafts of that had it: as 1.3, with more keys and no built-in types.
    pub is_draft: bool,
    pub model: Model,
    pub diagnostics: Vec<Diagnostic>,
}

impl Document {
    /// `importer` is the language of the file that imports this one, for a file that names none.
    pub fn read(file: FileId, path: &str, source: Source, importer: Option<Dialect>) -> Self {
        Self::read_for(None, file, path, source, importer)
    }

    pub fn read_for(
        by: Option<Orchestrator>,
        file: FileId,
        path: &str,
        source: Source,
        importer: Option<Dialect>,
    ) -> Self {
        Self::lower(by, file, path, parse(&source, file), source, importer)
    }

    /// The same file with another text. Only the part that differs is parsed, where that is enough.
    pub fn reread(&self, source: Source, importer: Option<Dialect>) -> Self {
        Self::lower(self.orchestrator, self.file, &self.path, self.parse_again(&source), source, importer)
    }

    /// The same, in the same language, with a tree but neither a model nor diagnostics.
    pub fn with_tree_of(&self, source: Source) -> Self {
        Self {
            path: self.path.clone(),
            root: self.parse_again(&source).root,
            source,
            is_plain_yaml: false,
            version: self.version.clone(),
            model: Model::default(),
            diagnostics: Vec::new(),
            ..*self
        }
    }

    fn parse_again(&self, source: &Source) -> Parsed {
        let root = self.root.as_ref().filter(|_| self.is_plain_yaml);
        match root.and_then(|root| reparse(&self.source, root, source)) {
            None => parse(source, self.file),
            root => Parsed { root, problems: Vec::new() },
        }
    }

    fn lower(
        orchestrator: Option<Orchestrator>,
        file: FileId,
        path: &str,
        parsed: Parsed,
        source: Source,
        importer: Option<Dialect>,
    ) -> Self {
        let is_plain_yaml = parsed.problems.is_empty();
        let mut diagnostics: Vec<_> = parsed.problems.into_iter().map(Diagnostic::from).collect();
        // In prose they are meant.
        let is_described = |span: Span| source.lines().before(span.start as usize).trim_end().ends_with("description:");
        diagnostics.retain(|found| found.code != Code::CurlyQuotes || !is_described(found.span));
        let mut declared = parsed.root.as_ref().and_then(|root| detect(&source, root, importer, &mut diagnostics));
        let reads_draft = orchestrator.is_some_and(|by| by.profile().reads_draft);
        // A file in the final grammar is still read as that, so that it draws.
        let is_final = parsed.root.as_ref().is_some_and(|root| root.entry("service_template").is_some());
        let draft = declared.as_mut().filter(|found| found.dialect == Dialect::Tosca2_0 && reads_draft && !is_final);
        let is_draft = draft.map(|found| found.dialect = Dialect::Tosca1_3).is_some();
        let mut model = Model { partial: true, ..Model::default() };
        if let (Some(root), Some(declared)) = (&parsed.root, &declared) {
            let mut reader = Reader::new(declared, &source);
            reader.is_draft = is_draft;
            model = if declared.dialect == Dialect::Cloudify {
                reader.cloudify_file(root)
            } else {
                reader.tosca_file(root)
            };
            (model.type_uses, model.scripts, model.tasks) = (reader.type_uses, reader.scripts, reader.tasks);
            model.partial |= declared.brings_types;
            diagnostics.extend(reader.diagnostics);
        } else if parsed.root.is_none() && is_prose(source.text()) {
            let message = "this is not a TOSCA file: it is text, but not YAML";
            diagnostics = vec![Diagnostic::new(Code::NotTosca, Span::new(file, 0..source.lines().end(0)), message)];
        }
        add_encoding_fault(&mut diagnostics, &source, file, parsed.root.is_some());
        let (dialect, version, extended) = match declared {
            Some(Declared { dialect, name, extended, .. }) => (dialect, Some(name), extended),
            None => (importer.unwrap_or(Dialect::Tosca1_3), None, false),
        };
        Self {
            file,
            path: path.into(),
            source,
            root: parsed.root,
            is_plain_yaml,
            dialect,
            version,
            extended,
            orchestrator,
            is_draft,
            model,
            diagnostics,
        }
    }

    /// A file that has no text, with the reason.
    pub fn unreadable(file: FileId, path: &str, code: Code, reason: String) -> Self {
        Self::plain(file, path, Source::new(""), vec![Diagnostic::new(code, Span::new(file, 0..0), reason)])
    }

    /// A file that is not YAML, such as a manifest.
    pub fn plain(file: FileId, path: &str, source: Source, diagnostics: Vec<Diagnostic>) -> Self {
        Self { source, root: None, diagnostics, ..Self::read(file, path, Source::new(""), None) }
    }

    /// A file of plain values, such as a template's inputs.
    pub fn values(file: FileId, path: &str, source: Source) -> Self {
        let parsed = parse(&source, file);
        let mut diagnostics = parsed.problems.into_iter().map(Diagnostic::from).collect();
        add_encoding_fault(&mut diagnostics, &source, file, parsed.root.is_some());
        Self { root: parsed.root, ..Self::plain(file, path, source, diagnostics) }
    }

    /// Whether a file's section only stores values for aliases: it is meant for that, or no dialect has it.
    pub fn only_stores(section: &str) -> bool {
        section == "dsl_definitions" || !(FILE.is_known(section) || FILE.has(section, Dialect::Cloudify))
    }

    /// Whether a path leads into such a section.
    pub fn is_in_store(path: &[Step]) -> bool {
        matches!(path, [Step::Key(section), ..] if Self::only_stores(section))
    }

    /// Reads a TOSCA file again, for the entities that are written with keys.
    pub fn entities(&self) -> Vec<Written> {
        let mut reader = Reader::new(&self.dialect.into(), &self.source);
        reader.written = Some(Vec::new());
        self.root.iter().for_each(|root| drop(reader.tosca_file(root)));
        reader.written.unwrap_or_default()
    }

    /// Whether it has a standard version line, so that it reads the same whoever imports it.
    pub fn names_its_version(&self) -> bool {
        let written = self.root.as_ref().and_then(|root| root.get("tosca_definitions_version")?.text());
        written.is_some() && written == self.version.as_deref()
    }

    /// Whether Winery has written it. It marks a template at its top, and a type file on its one type.
    pub fn is_winerys(&self) -> bool {
        let types =
            self.root.iter().flat_map(Node::entries).filter_map(|section| Some(&section.value.only_entry()?.value));
        let is_marked =
            |node: &Node| node.get("metadata").is_some_and(|metadata| metadata.entry("targetNamespace").is_some());
        self.root.iter().chain(types).any(is_marked)
    }

    /// Alien4Cloud and Winery hold every value as text, and convert it by its type.
    pub fn writes_values_as_text(&self) -> bool {
        !self.rules().strict_values && (self.extended || self.is_winerys())
    }

    /// The line and file of `span`, for a message.
    pub fn place(&self, span: Span) -> String {
        format!("line {} of `{}`", self.source.line_of(span), self.path)
    }

    pub fn rules(&self) -> &'static Rules {
        match self.orchestrator {
            _ if self.is_draft => &DRAFT_2_0,
            Some(by) if self.dialect == Dialect::Tosca1_3 && by.profile().merges_topologies => &MERGING_1_3,
            _ => self.dialect.rules(),
        }
    }
}

/// In a file that is read with the wrong encoding, a syntax error may be a mere symptom: the second byte of a
/// Shift_JIS character can be a backslash.
fn add_encoding_fault(diagnostics: &mut Vec<Diagnostic>, source: &Source, file: FileId, is_yaml: bool) {
    if source.bad_byte().is_some() && !is_yaml {
        diagnostics.clear();
    }
    diagnostics.extend(Diagnostic::of_encoding(source, file));
}

/// Whether a text that is not YAML never was: none of its first lines starts with a key, or
/// it has no version line and several lines of sentences.
fn is_prose(text: &str) -> bool {
    let is_key = |line: &str| {
        let key =
            line.split_once(':').map_or("", |(key, _)| key.trim_start_matches([' ', '\t', '-']).trim_matches('"'));
        !key.is_empty()
            && key.chars().all(|letter| letter.is_ascii_lowercase() || letter == '_')
            && !line.contains("://")
    };
    let mut content =
        lines_with_ends(text).filter(|line| !matches!(line.trim_start().chars().next(), None | Some('#'))).take(4);
    let is_sentence =
        |line: &&str| line.starts_with(char::is_alphabetic) && !is_key(line) && line.split(' ').count() > 5;
    !content.any(|line| is_key(line) || line.contains("tosca_definitions_version"))
        || (lines_with_ends(text).filter(is_sentence).count() >= 3 && !text.contains("tosca_definitions_version"))
}
