//! The page's state, as a few small stores. A view that only shows something is given just the stores that it reads.

mod dialogs;
mod display;
mod document;
mod lessons;
mod notice;
mod panels;
mod persistence;
mod preview;
mod settings;
mod stored;
mod workspace;

use leptos::prelude::*;
use tosca_ide::selection::Selection;
use tosca_ide::vocabulary;
use tosca_words::Speaking;

use crate::host::Host;
use crate::tools::Calls;
use crate::viewport::Viewport;

pub use dialogs::{Ask, Choice, Chooser, ClickHandler, Command, Dialog, Dialogs, Groups, command};
pub use display::{Display, Insight, Tab};
pub use document::{DocumentStore, Status};
pub use lessons::{LessonState, Lessons};
pub use notice::Notice;
pub use panels::{Panel, Panels};
pub use persistence::{Persistence, Save};
pub use preview::Preview;
pub use settings::{PageSettings, Preferences, Theme};
pub use workspace::{Workspace, new_id};

/// All the stores, for actions and for the views that start them.
///
/// Many closures hold one, so it is a single pointer: by value, the views would not fit on the stack. What the signals
/// hold is freed with the element; only their handles, under 1 kB, stay behind.
pub type App = &'static Stores;

pub struct Stores {
    pub document: DocumentStore,
    /// A copy of the project's, which views can follow.
    pub selection: RwSignal<Selection>,
    pub display: Display,
    pub viewport: Viewport,
    pub dialogs: Dialogs,
    pub persistence: Persistence,
    pub lessons: Lessons,
    pub settings: PageSettings,
    pub panels: Panels,
    pub host: StoredValue<Host, LocalStorage>,
    /// They come after the first drawing.
    pub tools: RwSignal<Option<&'static Calls>>,
}

impl Stores {
    /// Does nothing while the tools have not come.
    pub fn with_tools<T>(&self, call: impl FnOnce(&Calls) -> T) -> Option<T> {
        self.tools.try_get_untracked().flatten().map(call)
    }

    pub fn speaking(&self) -> Speaking {
        self.document.speaking()
    }

    pub fn speak<T>(&self, work: impl FnOnce() -> T) -> T {
        self.document.speak(work)
    }

    /// A text that has been `noted!`, in the interface's language.
    pub fn word(&self, english: &'static str) -> &'static str {
        self.speak(|| tosca_words::word(english))
    }

    /// The same for one of TOSCA's terms.
    pub fn term(&self, english: &str) -> String {
        self.speak(|| vocabulary::term(english))
    }
}

pub fn new_app(host: Host, storage_key: Option<String>) -> App {
    let display = Display::default();
    let settings = PageSettings::new(storage_key);
    Box::leak(Box::new(Stores {
        document: DocumentStore::default(),
        selection: RwSignal::default(),
        viewport: Viewport::new(display.scene),
        display,
        dialogs: Dialogs::default(),
        persistence: Persistence::default(),
        lessons: Lessons::default(),
        panels: Panels::new(settings.preferences),
        settings,
        host: StoredValue::new_local(host),
        tools: RwSignal::default(),
    }))
}
