//! Answers by name, each worked out once. They go with the [`Types`](super::Types) that they follow from.

use std::sync::{Mutex, PoisonError};

use smol_str::SmolStr;
use tosca_syntax::hashed::HashMap;

pub(super) struct Memo<T>(Mutex<HashMap<SmolStr, T>>);

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T: Copy> Memo<T> {
    pub fn get(&self, name: &str, work_out: impl FnOnce() -> T) -> T {
        let answers = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(answer) = answers().get(name) {
            return *answer;
        }
        let answer = work_out();
        answers().insert(name.into(), answer);
        answer
    }
}
