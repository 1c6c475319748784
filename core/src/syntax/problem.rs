//! What can be wrong with a text as YAML, in words that name the cause.

use granit_parser::{ErrorKind, ScanError};

use crate::source::{Source, Span, limits};

#[derive(Clone, Debug)]
pub struct Problem {
    pub kind: ProblemKind,
    pub span: Span,
    pub message: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ProblemKind {
    /// The text is not YAML, and there is no tree.
    Syntax,
    /// A limit was passed, and there is no tree.
    Limit,
    DuplicateKey {
        first: Span,
    },
    /// PyYAML takes it and strict readers do not. A space at the span's start mends it.
    MissingSpace,
    /// A line of prose above the YAML, read as a comment.
    TitleLine,
    /// `key = value`. The span is the space and the sign.
    EqualsSign,
    /// A value in typographic quotes, read as the string between them.
    CurlyQuotes(smol_str::SmolStr),
}

impl Problem {
    pub(super) fn new(kind: ProblemKind, span: Span, message: impl Into<String>) -> Self {
        Self { kind, span, message: message.into() }
    }

    pub(super) fn too_deep(span: Span) -> Self {
        Self::new(ProblemKind::Limit, span, format!("values are nested more than {} levels deep", limits::NESTING))
    }

    /// `span` is the character at which the parser gave up.
    pub(super) fn from_scan(error: &ScanError, span: Span, source: &Source) -> Self {
        if let Some(mark) = conflict_mark(source.text()) {
            let message = "this file has merge conflict marks; keep one side and remove the marks";
            return Self::new(ProblemKind::Syntax, Span::new(span.file, mark..mark + 7), message);
        }
        let line = source.lines().line(span.start as usize);
        let indent = &line[..line.len() - line.trim_start().len()];
        let above = source.text()[..source.lines().start(span.start as usize)].trim_end().rsplit('\n').next();
        let has_hard_space = above.into_iter().chain([line]).any(|line| line.contains(":\u{A0}"));
        let message = match error.kind() {
            ErrorKind::RecursionLimitExceeded => return Self::too_deep(span),
            _ if indent.contains('\t') => "this line is indented with a tab; YAML allows only spaces".into(),
            _ if indent.contains('\u{A0}') => "this line is indented with no-break spaces; YAML allows only plain spaces".into(),
            _ if line.trim_start().starts_with("```") => "this is a Markdown fence, and not YAML; remove both fence lines".into(),
            _ if has_hard_space => "a no-break space follows a `:` here or just above; YAML needs a plain space".into(),
            ErrorKind::MappingValueNotAllowed | ErrorKind::InvalidColonPlacement => {
                "a `:` cannot stand here; check this line's indent and the `:` of the line above, or put the value in quotes".into()
            }
            ErrorKind::SimpleKeyExpected => "expected `key: value` here; is a `:` missing, or the space after it?".into(),
            ErrorKind::ExpectedBlockMappingKey => "this does not line up with the keys above it".into(),
            ErrorKind::ExpectedBlockSequenceEntry => "this does not line up with the list items above it".into(),
            ErrorKind::UnclosedQuotedScalar => "this quote is never closed".into(),
            ErrorKind::ExpectedFlowSequenceSeparator => "expected `,` or `]` here; is a `[` above still open?".into(),
            ErrorKind::ExpectedFlowMappingSeparator => "expected `,` or `}` here; is a `{` above still open?".into(),
            _ => error.info(),
        };
        Self::new(ProblemKind::Syntax, span, message)
    }
}

fn conflict_mark(text: &str) -> Option<usize> {
    let mut marks = text.match_indices("<<<<<<< ").map(|(at, _)| at);
    marks.find(|&at| at == 0 || text[..at].ends_with('\n'))
}
