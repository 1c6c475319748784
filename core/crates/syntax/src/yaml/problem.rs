//! What can be wrong with a text as YAML, in words that name the cause.

use granit_parser::{ErrorKind, ScanError};

use crate::source::{Source, Span, TextEdit, apply_edits, limits};

#[derive(Clone, Debug)]
pub struct Problem {
    pub kind: ProblemKind,
    pub span: Span,
    pub message: String,
    pub mends: Vec<Mend>,
}

/// One way to take a problem out of the text.
#[derive(Clone, Debug)]
pub struct Mend {
    pub title: String,
    pub edit: TextEdit,
}

impl Mend {
    pub(super) fn new(title: impl Into<String>, source: &Source, edits: Vec<TextEdit>) -> Self {
        Self { title: title.into(), edit: TextEdit::between(source.text(), &apply_edits(source.text(), edits)) }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ProblemKind {
    /// The text is not YAML, and there is no tree.
    Syntax,
    /// The text holds several documents, and there is no tree.
    Documents,
    /// A limit was passed, and there is no tree.
    Limit,
    DuplicateKey {
        first: Span,
        /// Both have one value.
        is_same: bool,
    },
    /// PyYAML takes it and strict readers do not. A space at the span's start mends it.
    MissingSpace,
    /// Prose above the YAML, read as a comment.
    TitleLine,
    /// A Markdown fence around the YAML, read as a comment with all that is outside it.
    Fence,
    /// `key = value`. The span is the space and the sign.
    EqualsSign,
    /// A value in typographic quotes, read as the string between them.
    CurlyQuotes(smol_str::SmolStr),
}

impl Problem {
    pub(super) fn new(kind: ProblemKind, span: Span, message: impl Into<String>) -> Self {
        Self { kind, span, message: message.into(), mends: Vec::new() }
    }

    pub(super) fn too_deep(span: Span) -> Self {
        Self::new(ProblemKind::Limit, span, format!("values are nested more than {} levels deep", limits::NESTING))
    }

    /// `span` is the character at which the parser gave up.
    pub(super) fn from_scan(error: &ScanError, span: Span, source: &Source) -> Self {
        let line = source.lines().line(span.start as usize);
        let message = match error.kind() {
            ErrorKind::RecursionLimitExceeded => return Self::too_deep(span),
            _ if line.trim_start().starts_with("```") => {
                "this is a Markdown fence, and not YAML; remove both fence lines".into()
            }
            ErrorKind::MappingValueNotAllowed | ErrorKind::InvalidColonPlacement => {
                "a `:` cannot stand here; check this line's indent and the `:` of the line above, \
                 or put the value in quotes"
                    .into()
            }
            ErrorKind::SimpleKeyExpected => {
                "expected `key: value` here; is a `:` missing, or the space after it?".into()
            }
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
