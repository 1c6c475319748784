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

/// Runs `work` once the next frame has been painted.
pub fn after_paint(work: impl FnOnce() + 'static) {
    request_animation_frame(move || set_timeout(work, std::time::Duration::ZERO));
}
