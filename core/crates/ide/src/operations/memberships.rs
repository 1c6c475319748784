//! Takes a name out of the members of groups and the targets of policies.

use tosca_analysis::dialect::Document;
use tosca_analysis::model::Collective;
use tosca_syntax::hashed::HashSet;
use tosca_syntax::yaml::{Change, Step};

/// A list that they share only among themselves stays shared. Anything else that reads it through an alias keeps the name.
///
/// A list that is left empty stays: a policy without targets would apply to everything.
pub(super) fn leave<'a>(
    document: &Document,
    name: &str,
    collectives: impl Iterator<Item = &'a Collective>,
) -> Vec<Change> {
    let collectives: Vec<_> = collectives.collect();
    let members = collectives.iter().flat_map(|collective| &collective.members);
    let places = members.filter(|member| member.text == name && member.span.file == document.file);
    let spans: Vec<_> = places.map(|member| member.span).collect();
    let Some(root) = document.root.as_ref().filter(|_| !spans.is_empty()) else { return Vec::new() };

    let bodies: HashSet<_> = collectives.iter().map(|collective| collective.template.body.span()).collect();
    let is_membership = |path: &Vec<Step>| match &path[..] {
        [holder @ .., Step::Key(key), _] if key == "members" || key == "targets" => {
            root.at(holder).is_some_and(|body| bodies.contains(&body.span()))
        }
        _ => false,
    };
    let mut paths = root.paths_to_items(&spans.iter().copied().collect());
    paths.retain(|path| !Document::is_in_store(path));
    if paths.iter().all(is_membership) {
        return spans.into_iter().map(Change::Drop).collect();
    }
    paths.into_iter().rev().filter(is_membership).map(Change::Remove).collect()
}
