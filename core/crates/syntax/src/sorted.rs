//! Sorting in little code. Each use of a standard sort adds about 5 KB to the page, and so does each `collect` into a
//! `BTreeMap` or a `BTreeSet`, which sorts first. All of these sorts are stable.

pub use tiny_sort::stable::{sort, sort_by, sort_by_key};

/// For a key that takes long to make.
pub fn sort_by_cached_key<T, K: Ord>(items: &mut Vec<T>, mut key: impl FnMut(&T) -> K) {
    let mut keyed: Vec<_> = items.drain(..).map(|item| (key(&item), item)).collect();
    sort_by(&mut keyed, |a, b| a.0.cmp(&b.0));
    items.extend(keyed.into_iter().map(|(_, item)| item));
}

/// In order, and each once.
pub fn distinct<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut all = Vec::from_iter(items);
    sort(&mut all);
    all.dedup();
    all
}

/// Collects into a `BTreeMap` or a `BTreeSet`, one item at a time.
pub fn tree<T, Tree: Default + Extend<T>>(items: impl IntoIterator<Item = T>) -> Tree {
    let mut tree = Tree::default();
    tree.extend(items);
    tree
}
