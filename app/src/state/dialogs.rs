//! Questions to the user: a dialog that waits for an answer, and a list to choose from.

use std::sync::Arc;

use leptos::prelude::*;
use tosca_analysis::dialect::Category;
use tosca_core::Refusal;
use tosca_diagram::layout::Point;
use tosca_ide::operations::Connect;
use tosca_ide::wording::answers;

use super::{App, Notice};

pub type ClickHandler = Arc<dyn Fn(App) + Send + Sync>;
type Answer = Arc<dyn Fn(App, &str) -> Result<(), Refusal> + Send + Sync>;
type Search = Arc<dyn Fn(App, &str) -> Vec<Choice> + Send + Sync>;

#[derive(Clone)]
pub enum Dialog {
    /// A wire that waits for answers.
    Wire {
        wire: Connect,
        /// The last step added one of its nodes, which stays or goes with the wire.
        has_new_end: bool,
    },
    /// What has broken since a file was replaced.
    Upgrade(String),
    NewTemplate,
    Grades,
    Ask(Ask),
}

/// A text, perhaps a list and a field, and one thing to do about them.
#[derive(Clone)]
pub struct Ask {
    pub title: String,
    pub text: String,
    pub items: Vec<String>,
    /// Its label, and what it holds at first.
    pub field: Option<(&'static str, String)>,
    pub verb: &'static str,
    /// It is given what the field holds. A refusal keeps the dialog open.
    pub answer: Answer,
}

impl Ask {
    pub fn new(
        title: impl Into<String>,
        verb: &'static str,
        answer: impl Fn(App, &str) -> Result<(), Refusal> + Send + Sync + 'static,
    ) -> Self {
        Self {
            title: title.into(),
            text: String::new(),
            items: Vec::new(),
            field: None,
            verb,
            answer: Arc::new(answer),
        }
    }

    pub fn telling(self, text: impl Into<String>, items: Vec<String>) -> Self {
        Self { text: text.into(), items, ..self }
    }

    pub fn with_field(self, label: &'static str, text: impl Into<String>) -> Self {
        Self { field: Some((label, text.into())), ..self }
    }
}

#[derive(Clone)]
pub struct Choice {
    pub label: String,
    pub detail: String,
    pub category: Option<Category>,
    /// The address of the host's icon, in place of the category's.
    pub image: Option<String>,
    pub shortcut: &'static str,
    pub act: ClickHandler,
}

impl Choice {
    pub fn new(label: impl Into<String>, detail: impl Into<String>, act: impl Fn(App) + Send + Sync + 'static) -> Self {
        Self {
            label: label.into(),
            detail: detail.into(),
            category: None,
            image: None,
            shortcut: "",
            act: Arc::new(act),
        }
    }

    pub fn of(self, category: Category) -> Self {
        Self { category: Some(category), ..self }
    }

    /// Whether every word of a search is in it.
    pub fn matches(&self, search: &str) -> bool {
        answers(search, [&self.label, &self.detail])
    }
}

#[derive(Clone)]
pub struct Chooser {
    pub title: String,
    /// In the window. Without it, it opens at the top.
    pub at: Option<Point>,
    pub search: Search,
}

#[derive(Clone)]
pub struct Command {
    /// What the host hides it by. It is empty for one that always stays.
    pub name: &'static str,
    pub label: String,
    pub shortcut: &'static str,
    pub is_enabled: bool,
    /// `None` for one that is not a switch.
    pub is_checked: Option<bool>,
    pub act: ClickHandler,
}

impl Command {
    pub fn named(self, name: &'static str) -> Self {
        Self { name, ..self }
    }

    pub const NAMES: [&str; 28] = [
        "new",
        "open",
        "learn",
        "grade",
        "save",
        "files",
        "inputs",
        "export-yaml",
        "export-csar",
        "export-svg",
        "export-png",
        "export-html",
        "export-mermaid",
        "export-dot",
        "export-csv",
        "share",
        "undo",
        "redo",
        "tidy",
        "layout",
        "workflows",
        "libraries",
        "fetch",
        "convert",
        "plan",
        "compare",
        "theme",
        "search",
    ];
}

pub fn command(
    label: impl Into<String>,
    shortcut: &'static str,
    is_enabled: bool,
    act: impl Fn(App) + Send + Sync + 'static,
) -> Command {
    Command { name: "", label: label.into(), shortcut, is_enabled, is_checked: None, act: Arc::new(act) }
}

/// Commands in groups, with a line between each two.
pub type Groups = Vec<Vec<Command>>;

/// All that lies over the page, or is said to the user.
#[derive(Default)]
pub struct Dialogs {
    pub dialog: RwSignal<Option<Dialog>>,
    pub chooser: RwSignal<Option<Chooser>>,
    pub context_menu: RwSignal<Option<(Point, Groups)>>,
    pub notice: RwSignal<Option<Notice>>,
    /// What is under way, if it takes long.
    pub busy: RwSignal<Option<String>>,
    pub announcement: RwSignal<String>,
}

impl Dialogs {
    pub fn ask(&self, ask: Ask) {
        self.dialog.set(Some(Dialog::Ask(ask)));
    }

    /// Whether a dialog, a menu or a list lies over the rest, which then takes no keys and no clipboard.
    pub fn covers_page(&self) -> bool {
        self.dialog.with_untracked(Option::is_some)
            || self.chooser.with_untracked(Option::is_some)
            || self.context_menu.with_untracked(Option::is_some)
    }

    pub fn close_all(&self) {
        self.dialog.maybe_update(|dialog| dialog.take().is_some());
        self.chooser.maybe_update(|chooser| chooser.take().is_some());
        self.context_menu.maybe_update(|menu| menu.take().is_some());
    }
}
