//! Says each thing once: diagnostics with one cause make a group, and so do the warnings of one library.

use tosca_analysis::diagnostic::Class;
use tosca_analysis::report::Diagnostic;
use tosca_syntax::hashed::IndexMap;
use tosca_syntax::sorted;

/// Up to this many of one kind are each shown by themselves.
const MOST_SINGLE: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub struct Group {
    /// Indexes of the diagnostics. One alone is no group, unless it is a library's.
    pub members: Vec<usize>,
    /// The file, if these are the warnings of a library.
    pub library: Option<String>,
}

/// What is left of a message without the user's names and numbers. Messages of one rule that agree in it have one cause.
pub fn cause(code: &str, message: &str) -> String {
    let words = message.split('`').step_by(2).flat_map(str::chars).filter(|letter| !letter.is_ascii_digit());
    code.chars().chain(words).collect()
}

/// In the order of their first members.
pub fn groups<'a>(diagnostics: impl IntoIterator<Item = &'a Diagnostic>) -> Vec<Group> {
    let mut alike = IndexMap::<_, (Vec<usize>, bool)>::default();
    for (index, found) in diagnostics.into_iter().enumerate() {
        let key = match found.in_library && found.class != Class::Error {
            true => (Some(&found.place.file), String::new()),
            false => (None, cause(found.code, &found.message)),
        };
        let (members, has_spared) = alike.entry(key).or_default();
        members.push(index);
        *has_spared |= found.is_spared;
    }
    let of_libraries: usize =
        alike.iter().filter(|((library, _), _)| library.is_some()).map(|(_, (all, _))| all.len()).sum();
    let mut groups = Vec::new();
    for ((library, _), (members, has_spared)) in alike {
        if library.map_or(members.len(), |_| of_libraries) > MOST_SINGLE || has_spared {
            groups.push(Group { members, library: library.cloned() });
        } else {
            groups.extend(members.into_iter().map(|index| Group { members: vec![index], library: None }));
        }
    }
    sorted::sort_by_key(&mut groups, |group| group.members[0]);
    groups
}

/// The line of a library.
pub fn library_summary(name: &str, members: &[&Diagnostic]) -> String {
    let faults = members.iter().filter(|found| found.is_spared).count();
    let unused = plural!(
        faults,
        "{count} fault in parts that are not used here",
        "{count} faults in parts that are not used here"
    );
    match (faults, members.len() - faults) {
        (0, warnings) => plural!(warnings, "`{name}` has {count} warning", "`{name}` has {count} warnings", name),
        (_, 0) => t!("`{name}` has {unused}", name, unused),
        (_, warnings) => plural!(
            warnings,
            "`{name}` has {unused}, and {count} warning",
            "`{name}` has {unused}, and {count} warnings",
            name,
            unused
        ),
    }
}

/// Each message of a group, with the first diagnostic that has it and how many do. The most common comes first.
pub fn distinct<'a>(members: &[&'a Diagnostic]) -> Vec<(&'a Diagnostic, usize)> {
    let mut counts = IndexMap::<_, (&Diagnostic, usize)>::default();
    members.iter().for_each(|found| counts.entry(&found.message).or_insert((found, 0)).1 += 1);
    let mut all: Vec<_> = counts.into_values().collect();
    sorted::sort_by_key(&mut all, |(_, count)| std::cmp::Reverse(*count));
    all
}
