//! Everything that leaves the browser. Each is done only when the user asks.

use gloo::file::{Blob, ObjectUrl};
use gloo::timers::callback::Timeout;
use leptos::prelude::*;
use tosca_core::{link, pictures};
use tosca_diagram::graph_text::Network;
use tosca_diagram::overlays::Overlay;
use tosca_diagram::picture::{self, Annotations, Picture};
use tosca_diagram::svg;
use tosca_ide::packaging::{self, Why};
use tosca_ide::secrets;
use tosca_syntax::source::path::{file_name, stem};
use wasm_bindgen::JsCast;

use super::{arranging, edits, opening, packages, png, view_options};
use crate::state::{App, Ask, Notice};

pub fn download(name: &str, bytes: &[u8]) {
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

pub fn export_yaml(app: App) {
    edits::settle(app);
    let Some((name, Some(bytes))) =
        app.document.peek(|project| (file_name(project.main()).to_owned(), project.bytes(project.main())))
    else {
        return;
    };
    download(&name, &bytes);
    let is_rearranged = app.document.peek(|project| project.history().has_moves()) == Some(true)
        && untrack(|| !app.document.readonly.get() && app.settings.offers("layout"));
    if is_rearranged && app.document.write(|open| !std::mem::replace(&mut open.layout_is_decided, true)) == Some(true) {
        let notice = Notice::new(
            t!(app, "The layout is not in the file"),
            t!(app, "It can be kept there as a comment, one line for each node"),
        );
        app.dialogs.tell(notice.offering(t!(app, "Save layout and export again"), |app| {
            arranging::set_saves_layout(app, true);
            export_yaml(app);
        }));
    }
}

pub fn name_with(app: App, extension: &str) -> String {
    app.document.status.with_untracked(|status| format!("{}.{extension}", stem(&status.name)))
}

/// What the canvas shows.
fn shown_picture(app: App) -> Picture {
    edits::settle(app);
    let has_policies = app.settings.preferences.read_untracked().shows_groups;
    let annotations = Annotations {
        regions: untrack(|| view_options::regions(app)),
        coverings: if has_policies { app.display.coverings.get_untracked() } else { Vec::new() },
        overlay: Overlay::clone(&app.display.overlay.get_untracked()),
    };
    app.speak(|| picture::picture(&app.display.scene.get_untracked(), &annotations))
}

pub fn export_svg(app: App) {
    download(&name_with(app, "svg"), svg::svg(&shown_picture(app)).as_bytes());
}

pub fn export_html(app: App) {
    opening::slowly(app, t!(app, "Drawing the pictures"), |app| {
        app.document
            // Its headings are English, and so is all the rest.
            .peek(|project| tosca_words::speak(None, || pictures::html(project)))
            .into_iter()
            .for_each(|page| download(&name_with(app, "html"), page.as_bytes()));
    });
}

/// The graph in another tool's language.
pub fn export_graph(app: App, written: fn(&Network) -> String, extension: &str) {
    edits::settle(app);
    if let Some(text) = app.document.peek(|project| written(&Network::of(project.topology().graph))) {
        download(&name_with(app, extension), text.as_bytes());
    }
}

pub fn export_png(app: App) {
    opening::slowly(app, t!(app, "Painting the picture"), |app| {
        let name = name_with(app, "png");
        let done = wasm_bindgen::closure::Closure::once_into_js(move |blob: Option<web_sys::Blob>| match blob {
            Some(blob) => download_blob(&name, blob.into()),
            None if app.document.status.is_disposed() => {}
            None => app.dialogs.complain(
                t!(app, "The picture could not be made"),
                t!(app, "it is too large for this browser; export it as SVG"),
            ),
        });
        let painted = png::paint(&shown_picture(app));
        if painted.and_then(|canvas| canvas.to_blob(done.unchecked_ref()).ok()).is_none() {
            app.dialogs.complain(t!(app, "The picture could not be made"), t!(app, "this browser gave no canvas"));
        }
    });
}

pub fn share(app: App) {
    edits::settle(app);
    let secrets = app.document.peek(|project| secrets::secrets(project.snapshot())).unwrap_or_default();
    if secrets.is_empty() {
        return show_link(app);
    }
    let go_on = |app: App, _: &str| {
        show_link(app);
        Ok(())
    };
    app.dialogs.ask(
        Ask::new(t!(app, "This workspace holds secrets"), t!(app, "Share anyway"), go_on)
            .telling(t!(app, "Anyone who has the link can read these"), secrets),
    );
}

fn show_link(app: App) {
    let (Some(page), Some(link)) = (app.settings.options.get_untracked().share_url, app.document.peek(link::to_link))
    else {
        return;
    };
    let copy = |app: App, link: &str| {
        app.host.with_value(|host| host.copy(link));
        Ok(())
    };
    match link {
        Ok(link) => {
            let text =
                t!(app, "The files are in the link itself, after the `#`, which browsers do not send to any server");
            let mut left_out = app
                .document
                .peek(|project| packaging::shared_contents(project.snapshot()))
                .and_then(Result::ok)
                .unwrap_or_default()
                .left_out;
            left_out.retain(|left| left.why != Why::NotFound);
            let text =
                if left_out.is_empty() { text.into() } else { format!("{text}. {}", t!(app, "These are left out")) };
            app.dialogs.ask(
                Ask::new(t!(app, "Share by link"), t!(app, "Copy"), copy)
                    .telling(text, packages::as_items(app, &left_out))
                    .with_field(t!(app, "Link"), format!("{page}#workspace={link}")),
            );
        }
        Err(refusal) => app.dialogs.complain(t!(app, "No link can be made"), refusal.reason),
    }
}
