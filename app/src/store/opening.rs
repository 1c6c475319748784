//! Taking in files: from the disk, a URL, a link or the clipboard.

use std::collections::VecDeque;
use std::sync::Arc;

use gloo::timers::callback::Timeout;
use leptos::prelude::*;
use tosca_core::internal::path::{file_name, is_yaml};
use tosca_core::internal::{Point, Wanted, choose_main, counted};
use tosca_core::{Project, Refusal};
use wasm_bindgen::JsValue;

use super::{Ask, Choice, Notice, Origin, Store, Tab, Workspace};
use crate::host::{FileList, files_from, reason};

/// Work on more than this shows that it is under way first.
const MANY_BYTES: usize = 100_000;

impl Store {
    /// Does something that may take long, with a sign that it is under way.
    pub fn slowly(self, label: &'static str, work: impl FnOnce(Self) + 'static) {
        self.settle();
        let is_large = self.peek(|project| project.text().len() > MANY_BYTES || !project.bulky_paths().is_empty());
        self.under_way(label, is_large == Some(true), work);
    }

    fn under_way(self, label: &'static str, is_long: bool, work: impl FnOnce(Self) + 'static) {
        if !is_long {
            return work(self);
        }
        self.busy.set(Some(label.into()));
        // Long enough for the sign to be painted.
        let later = move || {
            if self.busy.try_set(None).is_none() {
                work(self);
            }
        };
        Timeout::new(50, later).forget();
    }

    /// Hands the files that the browser is reading to `then`, with the place on disk that they can be saved to.
    pub fn when_read(
        self,
        reading: impl Future<Output = Result<JsValue, JsValue>> + 'static,
        then: impl FnOnce(Self, FileList, JsValue) + 'static,
    ) {
        wasm_bindgen_futures::spawn_local(async move {
            match reading
                .await
                .map(|list| (files_from(&list), js_sys::Reflect::get(&list, &"place".into()).unwrap_or_default()))
            {
                _ if self.status.is_disposed() => {}
                Ok((files, _)) if files.is_empty() => {}
                Ok((files, place)) => {
                    let size: usize = files.iter().map(|(_, bytes)| bytes.len()).sum();
                    self.under_way("Reading", size > MANY_BYTES, |store| then(store, files, place));
                }
                Err(error) => self.complain("The file could not be read", reason(&error)),
            }
        });
    }

    pub fn pick(self, several: bool, then: impl FnOnce(Self, FileList) + 'static) {
        let host = self.host.get_value();
        self.when_read(async move { host.pick_files(several).await }, |store, files, _| then(store, files));
    }

    pub fn open_files(self) {
        self.pick(true, |store, files| store.offer(files, JsValue::UNDEFINED));
    }

    pub fn open_folder(self) {
        let host = self.host.get_value();
        self.when_read(async move { host.pick_folder().await }, Self::offer);
    }

    pub fn open_url(self) {
        let open = |store: Store, address: &str| {
            store.host.with_value(|host| host.open_url(address.trim()));
            Ok(())
        };
        self.ask(
            Ask::new("Open a URL", "Open", open)
                .telling("A YAML file, with the files that it imports from the same site, or a CSAR", Vec::new())
                .with_field("Address", ""),
        );
    }

    /// Asks before the page reaches out to other sites.
    pub fn ask_to_fetch(self, addresses: Vec<String>, fetch: impl Fn(Store) + Send + Sync + 'static) {
        let agree = move |store: Store, _: &str| {
            fetch(store);
            Ok(())
        };
        self.ask(
            Ask::new("Fetch from another site?", "Fetch", agree)
                .telling("That site will see this request, and none of your files", addresses),
        );
    }

    pub fn open_link(self, text: &str) -> Result<(), Refusal> {
        Project::from_link(text).map(|project| self.switch_to(Some(project.into())))
    }

    /// Node templates join the topology, and any other text is taken as a file.
    pub fn paste_text(self, text: &str, at: Option<Point>) {
        if !self.paste_nodes(text, at) {
            self.offer(vec![("pasted.yaml".into(), text.into())], JsValue::UNDEFINED);
        }
    }

    /// Files that supply a missing import join the workspace. Others are opened in its place.
    pub fn offer(self, files: FileList, place: JsValue) {
        let is_wanted = |project: &Project| files.iter().any(|(name, bytes)| project.place_for(name, bytes).is_some());
        let Some(main) = choose_main(&files).filter(|_| !self.readonly.get_untracked()) else { return };
        let project = Project::open(files.clone(), &main);
        let is_part = files.len() == 1 || project.assistant().is_library() || project.dialect().is_none();
        if is_part && self.peek(is_wanted) == Some(true) {
            return self.add_files(files);
        }
        let Err(refusal) = project.require_yaml() else {
            return self.switch_to(Some(Workspace { place, ..project.into() }));
        };
        let is_open = self.status.with_untracked(|status| status.is_open);
        let has_code = |codes: &[&str]| project.diagnostics().iter().any(|found| codes.contains(&found.code));
        let can_be_mended = has_code(&["yaml-syntax", "missing-version", "unknown-encoding"]);
        let may_be_utf16 = has_code(&["not-text"]) && is_yaml(&main);
        if can_be_mended && !is_open {
            return self.switch_to(Some(Workspace { place, ..project.into() }));
        }
        let kept = if is_open { ". Your work is as you left it" } else { "" };
        let notice = Notice::error(format!("`{}` was not opened", file_name(&main)), format!("{refusal}{kept}"));
        let open_anyway = move |store: Store| store.switch_to(Some(Project::open(files.clone(), &main).into()));
        self.tell(if can_be_mended {
            notice.offering("Open it to repair it", open_anyway)
        } else if may_be_utf16 {
            let path = project.main().to_owned();
            notice.offering("Open it with an encoding…", move |store| {
                open_anyway(store);
                store.choose_encoding(path.clone());
            })
        } else {
            notice
        });
    }

    /// Shows the cause at once, and leaves what the user is doing as it is.
    pub fn set_unfetched(self, wanted: Wanted, reason: Option<String>) {
        self.settle();
        self.write(|open| open.project.set_unfetched(wanted, reason));
        self.refresh_views();
    }

    pub fn add_files(self, files: FileList) {
        self.settle();
        self.place_files(files.into(), Vec::new());
    }

    /// Gives each of `rest` its path, and asks where a file could have several. Nothing is added until all have one.
    fn place_files(self, mut rest: VecDeque<(String, Vec<u8>)>, mut placed: FileList) {
        while let Some((name, bytes)) = rest.pop_front() {
            let Some(places) = self.peek(|project| project.places_for(&name, &bytes)) else { return };
            if let [only] = &places[..] {
                placed.push((only.clone(), bytes));
                continue;
            }
            let (held, files) = (self.peek(Project::paths).unwrap_or_default(), Arc::new((rest, placed, bytes)));
            let choice = |path: String| {
                let verb = if held.contains(&path) { "Replace" } else { "Add it as" };
                let files = files.clone();
                Choice::new(format!("{verb} {path}"), "", move |store| {
                    let (rest, mut placed, bytes) = (*files).clone();
                    placed.push((path.clone(), bytes));
                    store.place_files(rest, placed);
                })
            };
            let choices: Vec<_> = places.into_iter().map(choice).collect();
            return self.choose(format!("Where does `{name}` go?"), None, move |_, search| {
                choices.iter().filter(|choice| choice.matches(search)).cloned().collect()
            });
        }
        self.put_files(placed);
    }

    fn put_files(self, files: FileList) {
        let what =
            if let [(name, _)] = &files[..] { format!("`{}`", file_name(name)) } else { counted(files.len(), "file") };
        let mut replaced = None;
        let added = self.change(Origin::Form, |project| {
            replaced = project.paths().into_iter().find(|path| files.iter().any(|(other, _)| other == path));
            Ok(project.add_files(files))
        });
        match (added, replaced) {
            (Ok(()), Some(path)) => self.after_replacing(&path),
            (Ok(()), None) => self.tell(Notice::new(format!("Added {what} to the workspace"), "")),
            (refused, _) => self.report("Nothing was added", refused),
        }
    }

    /// Checks against the first of the files as input values, or against none.
    pub fn use_inputs(self, files: FileList) {
        self.write(|open| {
            open.project.set_inputs(files.first().map(|(name, bytes)| (name.as_str(), &bytes[..])));
            open.inputs = files.first().map(|(name, _)| name.clone());
        });
        self.publish();
        self.show_tab(Tab::Problems);
    }
}
