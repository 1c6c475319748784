//! What is wrong with a file, where, and how to mend it; and why a change is refused.
//!
//! Messages are plain sentences without a full stop, with the user's names in backticks.

mod code;
mod refusal;
mod wording;

pub use code::{Class, Code};
pub use refusal::{Cause, Refusal};
pub use wording::{Likeness, closest, counted, listed, with_article};

use crate::source::{FileId, Source, Span, TextEdit};
use crate::syntax::{Change, Mend, Problem, ProblemKind};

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
}

/// A fix is data; `project` turns it into text.
#[derive(Clone, Debug)]
pub struct Fix {
    pub title: String,
    /// Whether it may be applied without anyone looking. One that invents a value is not safe.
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

    /// Writes another string at `span`.
    pub fn rewrite(span: Span, text: &str) -> Self {
        Self::safe(format!("Change to `{text}`"), Remedy::Changes(span.file, vec![Change::Rewrite(span, text.into())]))
    }
}

impl Diagnostic {
    pub fn new(code: Code, span: Span, message: impl Into<String>) -> Self {
        Self { code, span, message: message.into(), help: None, related: Vec::new(), fixes: Vec::new() }
    }

    /// For a text that has gained a character which its encoding does not have.
    pub fn outgrown_encoding(source: &Source, file: FileId) -> Option<Self> {
        let (at, letter) = source.first_unencodable()?;
        let message = format!("this file was saved as Windows-1252, which has no `{letter}`");
        let found = Self::new(Code::OutgrownEncoding, Span::new(file, at..at + letter.len_utf8()), message);
        Some(
            found
                .with_help("while that is in it, it is exported as UTF-8")
                .with_fix(Fix::guess("Save as UTF-8", Remedy::Utf8(file))),
        )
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
            Some(Likeness { name, certain }) => {
                let fix = Fix { safe: certain, ..Fix::rewrite(self.span, name) };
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
            ProblemKind::DuplicateKey { first } => {
                Self::new(Code::DuplicateKey, span, message).with_related(first, "first given here")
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
