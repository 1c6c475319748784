//! Libraries that lie on other sites: fetching those that are missing, and adding one from the catalogue.

use leptos::prelude::*;
use tosca_analysis::dialect::LOCATIONS;
use tosca_analysis::files::{PublicLibrary, Url};
use tosca_ide::imports;

use super::{edits, questions};
use crate::protocol::Origin;
use crate::state::{App, Choice};

/// The user has agreed to requests to the sites of these addresses.
pub fn fetch(app: App, urls: &[Url]) {
    app.host.with_value(|host| host.fetch_imports(urls.iter().map(|url| url.as_str().into()).collect()));
}

pub fn import_locations(app: App) {
    import(app, LOCATIONS);
}

fn import(app: App, location: &str) {
    let written = edits::commit(app, Origin::Form, |snapshot| imports::add_import(snapshot.main(), location));
    app.dialogs.report(t!(app, "Nothing was imported"), written);
}

/// The choice names the site, so taking it agrees to the request.
pub fn add(app: App) {
    edits::settle(app);
    let choice = |(library, location): (PublicLibrary, String)| {
        let publisher = library.publisher;
        let license = publisher.license.as_deref().unwrap_or(t!(app, "no licence file"));
        let detail = [&publisher.title, license, &format!("github.com/{}", publisher.repository)].join(" · ");
        Choice::new(library.name, detail, move |app| {
            import(app, &location);
            if untrack(|| app.settings.offers("fetch")) {
                fetch(app, library.address().as_slice());
            }
        })
    };
    let addable = app.document.peek(|project| imports::addable(project.snapshot())).unwrap_or_default();
    let choices: Vec<_> = addable.into_iter().map(choice).collect();
    questions::choose(app, t!(app, "Add a library from GitHub"), None, move |_, search| {
        choices.iter().filter(|choice| choice.matches(search)).cloned().collect()
    });
}
