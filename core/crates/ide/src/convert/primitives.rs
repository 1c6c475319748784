//! The primitive types that TOSCA 2.0 no longer has, and that the profile which OASIS publishes does not define.
//!
//! The result defines those that it uses under their old names, so that no use of one changes. Two definitions would be
//! two types, so files share one from a new file.

use tosca_analysis::dialect::Dialect;
use tosca_syntax::yaml::Value;

/// Each name in 1.x, and that of the type in our built-in profile which says the same.
const PRIMITIVES: [(&str, &str); 5] = [
    ("scalar-unit.size", "Size"),
    ("scalar-unit.time", "Time"),
    ("scalar-unit.frequency", "Frequency"),
    ("scalar-unit.bitrate", "Bitrate"),
    ("range", "Range"),
];

pub(super) fn named(name: &str) -> Option<&'static str> {
    PRIMITIVES.into_iter().map(|(old, _)| old).find(|old| *old == name)
}

/// The definitions of the wanted ones, in a fixed order.
pub(super) fn definitions(is_wanted: impl Fn(&'static str) -> bool) -> Vec<(&'static str, Value)> {
    let profile = Dialect::Tosca2_0.profile();
    let definition = |(old, new)| Some((old, Value::of(profile.root.as_ref()?.get("data_types")?.get(new)?)));
    PRIMITIVES.into_iter().filter(|(old, _)| is_wanted(old)).filter_map(definition).collect()
}

/// The text of a file with these definitions.
pub(super) fn file(definitions: Vec<(&'static str, Value)>) -> String {
    let sections = [
        ("tosca_definitions_version", Dialect::Tosca2_0.rules().name.into()),
        ("description", "Types that were built into TOSCA 1.x".into()),
        ("data_types", Value::map(definitions)),
    ];
    Value::map(sections).to_yaml() + "\n"
}
