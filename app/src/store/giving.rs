//! The files that the host page gives, and what becomes of the user's own work when it does.

use leptos::prelude::*;
use tosca_core::Project;

use super::{Notice, Origin, Store, Workspace};

/// What a text that comes without a name is called.
const UNNAMED: &str = "service.yaml";

impl Workspace {
    /// The path of the main file that the host gave, if these are the files that it gave last.
    pub fn given_entry(&self) -> Option<&str> {
        self.host_entry.as_deref().filter(|_| self.is_given)
    }
}

impl Store {
    /// Shows the host's files. Work that it did not give is put aside, and the user is told.
    pub fn give(self, project: Project) {
        self.previous.update_value(|previous| previous.iter_mut().for_each(|previous| previous.is_given = false));
        let host_entry = Some(project.entry().to_owned());
        let old = self.show(Some(Workspace { host_entry, is_given: true, ..project.into() }));
        if let Some(old) = old.filter(|old| old.is_edited() && !old.is_given && !old.id.is_empty()) {
            self.keep_as_previous(old, true);
        }
    }

    /// Gives the main file another text. `spares_own` opens a new workspace instead, unless the host gave this one.
    pub fn set_text(self, text: &str, spares_own: bool) {
        let text = text.strip_prefix('\u{FEFF}').unwrap_or(text);
        if self.write(|open| open.is_given || !spares_own) != Some(true) {
            return self.give(Project::open([(UNNAMED.into(), text.into())], UNNAMED));
        }
        let is_news = self.peek(|project| project.entry_text() != text) == Some(true);
        if is_news {
            self.view.hand_in();
        }
        self.is_by_host.set_value(true);
        let before = self.scene.with_untracked(|scene| scene.positions());
        self.write(|open| open.project.replace_text(text));
        // A host that only hands each edit back has not made it the version that drafts start from.
        if is_news {
            self.take_text_as_given();
        }
        self.publish();
        if self.scene.with_untracked(|scene| scene.positions()) != before {
            self.view.fit();
        }
    }

    fn take_text_as_given(self) {
        self.write(|open| {
            if open.is_given {
                let entry = open.project.entry().to_owned();
                open.project.set_original(&entry, open.project.bytes(&entry));
                open.host_entry = Some(entry);
            }
        });
    }

    /// The open workspace was stored from what the host gives now. Returns the main file's text as it was given.
    pub fn take_as_given(self) -> Option<String> {
        let text = |open: &mut Workspace| {
            open.is_given = open.host_entry.is_some();
            open.project.original_text(open.given_entry()?)
        };
        self.write(text).flatten()
    }

    /// The open workspace started from `text`, or has come to it. Its edits stay in place of that text.
    pub fn go_on_with_draft(self, text: &str) {
        self.take_as_given();
        let Some((entry, draft)) = self.peek(|project| (project.entry().to_owned(), project.entry_text())) else {
            return;
        };
        // A form that is submitted turns every line end into CRLF.
        if draft.replace('\r', "") == text.replace('\r', "") {
            self.take_text_as_given();
            return self.set_text(text, false);
        }
        self.announce(&[entry], Origin::Open);
        let notice = Notice::new("Your draft was reopened", "It has changes that this page does not have yet");
        let can_revert = self.write(|open| open.is_given) == Some(true);
        self.tell(if can_revert { notice.offering("Discard them", Self::discard_draft) } else { notice });
    }

    fn discard_draft(self) {
        let changed = self.peek(Project::changed_files).unwrap_or_default();
        if !self.readonly.get_untracked() && self.revert() {
            self.announce(&changed.into_iter().map(|(path, _)| path).collect::<Vec<_>>(), Origin::Open);
        }
    }

    /// Brings back every file as the host gave it. False, and nothing changes, if the open workspace is not the host's.
    pub fn revert(self) -> bool {
        self.view.hand_in();
        self.settle();
        let revert = |open: &mut Workspace| {
            open.given_entry().map(String::from).is_some_and(|entry| open.project.revert(&entry))
        };
        let is_reverted = self.write(revert) == Some(true);
        if is_reverted {
            self.is_by_host.set_value(true);
            self.notice.set(None);
            self.publish();
        }
        is_reverted
    }
}
