//! Why a change was not made. The codes are stable, and `docs/cli.md` lists them.

use std::fmt;

use serde::Serialize;
use tosca_syntax::yaml::SpliceError;

macro_rules! causes {
    ($($variant:ident $text:literal,)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Cause {
            $($variant,)+
        }

        impl Cause {
            pub const ALL: &[Cause] = &[$(Cause::$variant,)+];

            pub fn as_str(self) -> &'static str {
                match self {
                    $(Cause::$variant => $text,)+
                }
            }
        }
    };
}

causes! {
    InvalidOperation "invalid-operation",
    NotYaml "not-yaml",
    UnknownEncoding "unknown-encoding",
    UnknownNode "unknown-node",
    UnknownType "unknown-type",
    UnknownRequirement "unknown-requirement",
    UnknownEdge "unknown-edge",
    UnknownItem "unknown-item",
    UnknownFile "unknown-file",
    UnknownTopology "unknown-topology",
    InvalidName "invalid-name",
    InvalidPath "invalid-path",
    NameTaken "name-taken",
    InvalidValue "invalid-value",
    DoesNotFit "does-not-fit",
    AtUpperBound "at-upper-bound",
    Ambiguous "ambiguous",
    SharedValue "shared-value",
    NoLayout "no-layout",
    UnsafeEdit "unsafe-edit",
    LimitExceeded "limit-exceeded",
    CannotConvert "cannot-convert",
    ReadOnly "read-only",
    NoHistory "no-history",
    InvalidLink "invalid-link",
    InvalidLesson "invalid-lesson",
}

impl Cause {
    pub fn because(self, reason: impl Into<String>) -> Refusal {
        Refusal { code: self.as_str(), reason: reason.into() }
    }

    pub fn explains(self, refusal: &Refusal) -> bool {
        refusal.code == self.as_str()
    }
}

/// Why nothing was changed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Refusal {
    /// Stable; `docs/cli.md` lists them.
    pub code: &'static str,
    /// A sentence for people.
    pub reason: String,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.reason)
    }
}

impl std::error::Error for Refusal {}

impl From<SpliceError> for Refusal {
    fn from(error: SpliceError) -> Self {
        let cause = if matches!(error, SpliceError::Override { .. }) { Cause::SharedValue } else { Cause::UnsafeEdit };
        cause.because(error.to_string())
    }
}
