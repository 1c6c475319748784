//! One cause gives one diagnostic, however often it shows.

use tosca_syntax::hashed::{HashSet, IndexMap};
use tosca_syntax::yaml::Change;

use crate::diagnostic::{Code, Diagnostic, Fix, Remedy, counted};

/// Up to this many of one kind are each listed, and so each underlined.
const MOST_LISTED: usize = 3;

/// Fixes that only replace a word can be joined into one.
fn rewrite(fix: &Fix) -> Option<&Change> {
    let Remedy::Changes(_, changes) = &fix.remedy else { return None };
    if let [change @ Change::Rewrite(..)] = &changes[..] { Some(change) } else { None }
}

pub(super) fn merged(mut found: Vec<Diagnostic>) -> Vec<Diagnostic> {
    // What an alias or a `copy` shares is checked once for each use.
    let mut seen = HashSet::default();
    found.retain(|Diagnostic { span, code, message, .. }| {
        let is_about_absence = matches!(
            code,
            Code::MissingProperty
                | Code::UnassignedCapability
                | Code::OpenRequirement
                | Code::MissingInput
                | Code::MissingKey
        );
        seen.insert((*span, *code, is_about_absence.then(|| message.clone())))
    });
    // A type that was never imported, or a tool's habit, is one fault of the file.
    let mut alike = IndexMap::<_, Vec<usize>>::default();
    for (index, Diagnostic { span, code, message, fixes, .. }) in found.iter().enumerate() {
        let can_merge = match (code, &fixes[..]) {
            (Code::UnknownType | Code::VendorKey | Code::LooseNotation | Code::MissingArtifact, []) => true,
            (Code::UnknownType, [fix]) => rewrite(fix).is_some(),
            _ => false,
        };
        if can_merge {
            alike.entry((span.file, *code, message.clone(), fixes.len())).or_default().push(index);
        }
    }
    let mut repeated = HashSet::default();
    for indexes in alike.into_values().filter(|indexes| indexes.len() > MOST_LISTED) {
        let note = format!("the same here, and in {}", counted(indexes.len() - 2, "later place"));
        let second = found[indexes[1]].span;
        found[indexes[0]].related.push((second, note));
        let rewrites = indexes.iter().filter_map(|index| rewrite(found[*index].fixes.first()?)).cloned().collect();
        if let Some(Fix { remedy: Remedy::Changes(_, changes), .. }) = found[indexes[0]].fixes.first_mut() {
            *changes = rewrites;
        }
        repeated.extend(indexes.into_iter().skip(1));
    }
    found.into_iter().enumerate().filter(|(index, _)| !repeated.contains(index)).map(|(_, kept)| kept).collect()
}
