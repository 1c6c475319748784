//! What Leptos's signals lack.

use leptos::prelude::*;

/// Sets a signal only if that changes it.
pub fn refresh<T: PartialEq + Send + Sync + 'static>(signal: RwSignal<T>, value: T) -> bool {
    let differs = signal.with_untracked(|old| *old != value);
    if differs {
        signal.set(value);
    }
    differs
}
