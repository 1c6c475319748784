//! The stable codes. `core/codes.md` explains each, with examples that the tests run.

use serde::Serialize;

/// How much a diagnostic weighs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Class {
    /// The file's version of the language forbids it.
    Error,
    /// Forbidden too, but common, and with one reading. `--strict` fails on it.
    Habit,
    /// Allowed, but likely to surprise.
    Advice,
}

macro_rules! codes {
    ($($class:ident: $($variant:ident $text:literal),+;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Code {
            $($($variant,)+)+
            /// What a page that embeds the designer has found. These are not rules, and not in `ALL`.
            HostError,
            HostWarning,
        }

        impl Code {
            pub const ALL: &[Code] = &[$($(Code::$variant,)+)+];

            pub fn as_str(self) -> &'static str {
                match self {
                    $($(Code::$variant => $text,)+)+
                    Code::HostError | Code::HostWarning => "host",
                }
            }

            pub fn class(self) -> Class {
                match self {
                    $($(Code::$variant)|+ => Class::$class,)+
                    Code::HostError => Class::Error,
                    Code::HostWarning => Class::Advice,
                }
            }
        }
    };
}

codes! {
    Error:
        NotText "not-text",
        UnknownEncoding "unknown-encoding",
        EmptyFile "empty-file",
        YamlSyntax "yaml-syntax",
        LimitExceeded "limit-exceeded",
        InvalidArchive "invalid-archive",
        InvalidSettings "invalid-settings",
        DuplicateKey "duplicate-key",
        NotTosca "not-tosca",
        MissingVersion "missing-version",
        UnknownVersion "unknown-version",
        WrongShape "wrong-shape",
        MissingKey "missing-key",
        UnknownKey "unknown-key",
        MisplacedSection "misplaced-section",
        KeyNotInVersion "key-not-in-version",
        InvalidDefinition "invalid-definition",
        MissingImport "missing-import",
        UnknownType "unknown-type",
        DuplicateName "duplicate-name",
        InheritanceCycle "inheritance-cycle",
        InvalidRefinement "invalid-refinement",
        UnknownTarget "unknown-target",
        UnknownRequirement "unknown-requirement",
        UnknownCapability "unknown-capability",
        UnknownProperty "unknown-property",
        UnknownOperation "unknown-operation",
        UnknownInput "unknown-input",
        UnknownReference "unknown-reference",
        TargetMismatch "target-mismatch",
        RequirementCount "requirement-count",
        CapabilityFull "capability-full",
        InvalidMember "invalid-member",
        MissingProperty "missing-property",
        MissingInput "missing-input",
        FixedValue "fixed-value",
        InvalidValue "invalid-value",
        ConstraintViolated "constraint-violated",
        InvalidConstraint "invalid-constraint",
        InvalidFunction "invalid-function",
        TypeMismatch "type-mismatch",
        HostingCycle "hosting-cycle",
        DependencyCycle "dependency-cycle",
        ReferenceCycle "reference-cycle",
        LocationConflict "location-conflict",
        NfvReference "nfv-reference",
        ListedFileMissing "listed-file-missing",
        DigestMismatch "digest-mismatch";
    Habit:
        TitleLine "title-line",
        MarkdownFence "markdown-fence",
        MissingSpace "missing-space",
        CurlyQuotes "curly-quotes",
        EqualsSign "equals-sign",
        VersionNotFirst "version-not-first",
        VendorVersion "vendor-version",
        VendorKey "vendor-key",
        VendorType "vendor-type",
        LooseNotation "loose-notation",
        LooseValue "loose-value",
        LooseRefinement "loose-refinement",
        LooseTarget "loose-target",
        EmptySection "empty-section",
        RedefinedType "redefined-type",
        RenamedType "renamed-type",
        MisfiledType "misfiled-type",
        ImportGuessed "import-guessed",
        UnlistedFile "unlisted-file",
        LoosePackage "loose-package",
        UnrelatedRelationship "unrelated-relationship",
        UndeclaredRequirement "undeclared-requirement",
        UndeclaredMapping "undeclared-mapping",
        UnassignedCapability "unassigned-capability";
    Advice:
        OpenRequirement "open-requirement",
        NotInWorkflow "not-in-workflow",
        MissingArtifact "missing-artifact",
        FailsInDeployment "fails-in-deployment",
        PlainPassword "plain-password",
        OutgrownEncoding "outgrown-encoding",
        CostlyPattern "costly-pattern",
        ImportCycle "import-cycle",
        RelationshipCycle "relationship-cycle",
        LocalCopy "local-copy",
        ManagerImport "manager-import",
        ShadowedType "shadowed-type",
        UnknownFunction "unknown-function";
}
