//! Everything that leaves the browser. Each is done only when the user asks.

use gloo::file::{Blob, ObjectUrl};
use gloo::timers::callback::Timeout;
use leptos::prelude::*;
use tosca_core::Project;
use tosca_core::internal::path::file_name;
use tosca_core::internal::{Picture, Why, drawing, svg};
use wasm_bindgen::JsCast;

use super::{Ask, Notice, Store};

pub(super) fn download(name: &str, bytes: &[u8]) {
    download_blob(name, Blob::new_with_options(bytes, Some("application/octet-stream")));
}

fn download_blob(name: &str, blob: Blob) {
    let url = ObjectUrl::from(blob);
    if let Some(link) =
        document().create_element("a").ok().and_then(|link| link.dyn_into::<web_sys::HtmlAnchorElement>().ok())
    {
        link.set_href(&url);
        link.set_download(name);
        link.click();
    }
    // The address must outlive the start of the download.
    Timeout::new(60_000, move || drop(url)).forget();
}

impl Store {
    pub fn export_yaml(self) {
        self.settle();
        let Some((name, Some(bytes))) =
            self.peek(|project| (file_name(project.main()).to_owned(), project.bytes(project.main())))
        else {
            return;
        };
        download(&name, &bytes);
        let is_rearranged =
            self.peek(|project| project.is_rearranged()) == Some(true) && !self.readonly.get_untracked();
        if is_rearranged && self.write(|open| !std::mem::replace(&mut open.layout_is_decided, true)) == Some(true) {
            let notice = Notice::new(
                "The layout is not in the file",
                "It can be kept there as a comment, one line for each node",
            );
            self.tell(notice.offering("Save layout and export again", |store| {
                store.set_saves_layout(true);
                store.export_yaml();
            }));
        }
    }

    pub(super) fn name_with(self, extension: &str) -> String {
        self.status.with_untracked(|status| {
            format!("{}.{extension}", status.name.rsplit_once('.').map_or(&*status.name, |(stem, _)| stem))
        })
    }

    pub fn export_picture(self, picture: Picture, extension: &str) {
        self.settle();
        // The picture is of the view that is shown.
        let text = |project: &Project| {
            if picture == Picture::Svg { svg(&self.scene.get_untracked()) } else { project.picture(picture) }
        };
        self.peek(text).into_iter().for_each(|text| download(&self.name_with(extension), text.as_bytes()));
    }

    pub fn export_png(self) {
        self.slowly("Painting the picture", |store| {
            let name = store.name_with("png");
            let done = wasm_bindgen::closure::Closure::once_into_js(move |blob: Option<web_sys::Blob>| match blob {
                Some(blob) => download_blob(&name, blob.into()),
                None if store.status.is_disposed() => {}
                None => store
                    .complain("The picture could not be made", "it is too large for this browser; export it as SVG"),
            });
            let painted = super::png::paint(&drawing(&store.scene.get_untracked()));
            if painted.and_then(|canvas| canvas.to_blob(done.unchecked_ref()).ok()).is_none() {
                store.complain("The picture could not be made", "this browser gave no canvas");
            }
        });
    }

    pub fn share(self) {
        self.settle();
        let secrets = self.peek(Project::secrets).unwrap_or_default();
        if secrets.is_empty() {
            return self.show_link();
        }
        let go_on = |store: Store, _: &str| {
            store.show_link();
            Ok(())
        };
        self.ask(
            Ask::new("This workspace holds secrets", "Share anyway", go_on)
                .telling("Anyone who has the link can read these", secrets),
        );
    }

    fn show_link(self) {
        let (Some(page), Some(link)) = (self.options.get_untracked().share_url, self.peek(Project::to_link)) else {
            return;
        };
        let copy = |store: Store, link: &str| {
            store.host.with_value(|host| host.copy(link));
            Ok(())
        };
        match link {
            Ok(link) => {
                let text = "The files are in the link itself, after the `#`, which browsers do not send to any server";
                let mut left_out =
                    self.peek(Project::shared_contents).and_then(Result::ok).unwrap_or_default().left_out;
                left_out.retain(|left| left.why != Why::NotFound);
                let text = if left_out.is_empty() { text.into() } else { format!("{text}. These are left out") };
                self.ask(
                    Ask::new("Share by link", "Copy", copy)
                        .telling(text, super::package::as_items(&left_out))
                        .with_field("Link", format!("{page}#workspace={link}")),
                );
            }
            Err(refusal) => self.complain("No link can be made", refusal.reason),
        }
    }
}
