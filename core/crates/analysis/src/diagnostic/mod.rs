//! What is wrong with a file, where, and how to mend it; and why a change is refused.
//!
//! Messages are plain sentences without a full stop, with the user's names in backticks.

mod code;
mod encoding;
mod refusal;
mod wording;

pub use code::{Class, Code};
pub use refusal::{Cause, Refusal};
pub use wording::{closest, counted, listed, with_article};

use tosca_syntax::source::{FileId, Span, TextEdit};
use tosca_syntax::yaml::{Change, Mend, Problem, ProblemKind};

use crate::orchestrator::Ruling;

#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub code: Code,
    pub span: Span,
    pub message: String,
    /// What to do about it.
    pub help: Option<String>,
    /// Other places that explain it, such as the definition that is broken.
    pub related: Vec<(Span, String)>,
    pub fixes: Vec<Fix>,
    /// It is an error in a part of a library that is not used, and counts as a habit.
    pub is_spared: bool,
    /// What the chosen orchestrator makes of it.
    pub ruling: Option<Ruling>,
    /// The class that the project's settings give its code.
    pub chosen: Option<Class>,
    /// For a habit, the error that it is a mild case of.
    pub fault: Option<Code>,
}

/// A fix is data; `tosca-ide` turns it into an edit.
#[derive(Clone, Debug)]
pub struct Fix {
    pub title: String,
    /// Whether it may be applied without anyone looking: it only spells what is already read another way.
    pub safe: bool,
    pub remedy: Remedy,
}

#[derive(Clone, Debug)]
pub enum Remedy {
    Changes(FileId, Vec<Change>),
    /// For a slip in the YAML itself.
    Text(FileId, TextEdit),
    /// Saves the file as UTF-8 from now on.
    Utf8(FileId),
    NewFile {
        path: String,
        text: String,
    },
    Connect {
        source: String,
        requirement: String,
        target: String,
    },
}

impl Fix {
    pub fn safe(title: impl Into<String>, remedy: Remedy) -> Self {
        Self { title: title.into(), safe: true, remedy }
    }

    pub fn guess(title: impl Into<String>, remedy: Remedy) -> Self {
        Self { title: title.into(), safe: false, remedy }
    }

    /// Writes at `span` another spelling of what is read there.
    pub fn respelling(span: Span, text: &str) -> Self {
        Self { safe: true, ..Self::replacement(span, text) }
    }

    /// Writes at `span` a string that means something else.
    pub fn replacement(span: Span, text: &str) -> Self {
        let remedy = Remedy::Changes(span.file, vec![Change::Rewrite(span, text.into())]);
        Self::guess(format!("Change to `{text}`"), remedy)
    }
}

impl Remedy {
    /// The file that it changes, unless it makes one or the graph decides.
    pub fn file(&self) -> Option<FileId> {
        match self {
            Self::Changes(file, _) | Self::Text(file, _) | Self::Utf8(file) => Some(*file),
            Self::NewFile { .. } | Self::Connect { .. } => None,
        }
    }
}

impl Diagnostic {
    pub fn new(code: Code, span: Span, message: impl Into<String>) -> Self {
        Self {
            code,
            span,
            message: message.into(),
            help: None,
            related: Vec::new(),
            fixes: Vec::new(),
            is_spared: false,
            ruling: None,
            chosen: None,
            fault: None,
        }
    }

    pub fn class(&self) -> Class {
        match self.ruling {
            _ if let Some(chosen) = self.chosen => chosen,
            Some(Ruling::Refused | Ruling::Rewritten) => Class::Error,
            _ if self.is_spared || self.ruling.is_some() => Class::Habit,
            _ => self.code.class(),
        }
    }

    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    pub fn with_related(mut self, span: impl Into<Option<Span>>, message: impl Into<String>) -> Self {
        self.related.extend(span.into().map(|span| (span, message.into())));
        self
    }

    pub fn with_fix(mut self, fix: impl Into<Option<Fix>>) -> Self {
        self.fixes.extend(fix.into());
        self
    }

    /// For a name at this span that is none of `known`: offers the one that was probably meant,
    /// or else lists them if they are few.
    pub fn suggest<'a>(self, written: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let known: Vec<_> = known.into_iter().collect();
        match closest(written, known.iter().copied()) {
            Some(name) => {
                let fix = Fix::replacement(self.span, name);
                self.with_help(format!("did you mean `{name}`?")).with_fix(fix)
            }
            None if (1..=8).contains(&known.len()) => self.with_help(format!("expected {}", listed(known, "or"))),
            None => self,
        }
    }
}

impl From<Problem> for Diagnostic {
    fn from(Problem { kind, span, message, mends }: Problem) -> Self {
        let mended = |code: Code, message| {
            let safe = code.class() == Class::Habit;
            let fix = |Mend { title, edit }| Fix { title, safe, remedy: Remedy::Text(span.file, edit) };
            Self { fixes: mends.into_iter().map(fix).collect(), ..Self::new(code, span, message) }
        };
        match kind {
            ProblemKind::Syntax | ProblemKind::Documents => mended(Code::YamlSyntax, message),
            ProblemKind::Limit => Self::new(Code::LimitExceeded, span, message),
            ProblemKind::DuplicateKey { first, is_same } => {
                let code = if is_same { Code::LooseNotation } else { Code::DuplicateKey };
                Self { fault: Some(Code::DuplicateKey), ..Self::new(code, span, message) }
                    .with_related(first, "first given here")
            }
            ProblemKind::MissingSpace => {
                let fix =
                    Fix::safe("Add the space", Remedy::Text(span.file, TextEdit::insert(span.start as usize, " ")));
                Self::new(Code::MissingSpace, span, message).with_fix(fix)
            }
            ProblemKind::EqualsSign => {
                let fix = Fix::safe("Change to `:`", Remedy::Text(span.file, TextEdit::replace(span.range(), ":")));
                Self::new(Code::EqualsSign, span, message).with_fix(fix)
            }
            ProblemKind::CurlyQuotes(inner) => {
                let quoted = serde_json::Value::from(inner.as_str()).to_string();
                let fix =
                    Fix::safe("Use straight quotes", Remedy::Text(span.file, TextEdit::replace(span.range(), quoted)));
                Self::new(Code::CurlyQuotes, span, message).with_fix(fix)
            }
            ProblemKind::TitleLine => mended(Code::TitleLine, message),
            ProblemKind::Fence => mended(Code::MarkdownFence, message),
        }
    }
}
