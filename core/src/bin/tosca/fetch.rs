//! `tosca fetch`: brings the libraries that files need into the cache.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use tosca_analysis::diagnostic::counted;
use tosca_analysis::files::{CACHED, Url, cache_place};
use tosca_core::Project;

use crate::cache::Cache;
use crate::commands::print;
use crate::disk::Opener;
use crate::download::Downloader;
use crate::write::write_all;
use crate::{Failure, Fetch, folder, render, vendor};

/// A server can make up imports without end.
const MOST_FILES: usize = 1000;

struct Run<'a> {
    options: &'a Fetch,
    cache: Cache,
    downloader: Downloader,
    tried: HashSet<Url>,
    fetched: usize,
    failed: usize,
    /// The imports that are missing, and have no address.
    unknown: BTreeSet<String>,
}

pub fn fetch(options: &Fetch, opener: &Opener) -> Result<(), Failure> {
    let cache = Cache::of_user().ok_or_else(|| Failure::Usage("there is no cache folder; set `TOSCA_CACHE`".into()))?;
    let downloader = Downloader::new(options.timeout)?;
    let (tried, unknown) = Default::default();
    let mut run = Run { options, cache, downloader, tried, fetched: 0, failed: 0, unknown };
    let mut vendored = 0;
    for file in files_in(&options.files)? {
        let project = run.complete(&file, opener)?;
        if options.vendor && run.failed == 0 {
            vendored += vendor::vendor(&project)?;
        }
    }
    run.unknown
        .iter()
        .for_each(|import| render::note(&format!("note: `{import}` is missing, and no address is known for it")));
    let mut parts = vec![format!("{} fetched", counted(run.fetched, "file"))];
    parts.extend(options.vendor.then(|| format!("{vendored} put in the project")));
    parts.extend((run.failed > 0).then(|| format!("{} failed", run.failed)));
    print(parts.join(", ") + "\n")?;
    if run.failed > 0 { Err(Failure::Found) } else { Ok(()) }
}

fn files_in(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Failure> {
    let mut files = Vec::new();
    for path in paths {
        if path == Path::new("-") {
            return Err(Failure::Usage(
                "`tosca fetch` reads a file more than once, so it cannot take standard input".into(),
            ));
        } else if path.is_dir() {
            let listing = folder::list(path, folder::Coverage::Wanted);
            listing.unread.into_iter().try_for_each(Err)?;
            files.extend(listing.tosca.into_iter().map(|entry| PathBuf::from(entry.path)));
        } else {
            files.push(path.clone());
        }
    }
    Ok(files)
}

impl Run<'_> {
    /// Opens the file again until nothing new has come, since a library has imports of its own.
    fn complete(&mut self, file: &Path, opener: &Opener) -> Result<Project, Failure> {
        loop {
            let project = opener.open_afresh(file)?;
            let before = self.fetched;
            for sources in project.snapshot().all_sources() {
                let missing = sources.missing.iter().filter_map(|import| sources.urls.get(&import.location.span));
                let stale = sources.own().filter(|document| self.options.refresh && document.path.starts_with(CACHED));
                let wanted: Vec<_> =
                    missing.chain(stale.filter_map(|document| sources.origins.get(&document.file))).collect();
                wanted.into_iter().try_for_each(|url| self.get(url))?;
            }
            if self.fetched == before {
                for sources in project.snapshot().all_sources() {
                    let unknown =
                        sources.missing.iter().filter(|import| !sources.urls.contains_key(&import.location.span));
                    self.unknown.extend(unknown.map(|import| import.location.to_string()));
                }
                return Ok(project);
            }
        }
    }

    fn get(&mut self, url: &Url) -> Result<(), Failure> {
        if !self.tried.insert(url.clone()) {
            return Ok(());
        }
        if self.tried.len() > MOST_FILES {
            return Err(Failure::Refused(format!("the imports lead to more than {MOST_FILES} files")));
        }
        render::note(&format!("fetching {url}"));
        match self.downloader.get(url) {
            Ok(bytes) => {
                write_all(vec![(self.cache.path(&cache_place(url)), bytes)], &[])?;
                self.fetched += 1;
            }
            Err(reason) => {
                render::note(&format!("error: cannot fetch {url}: {reason}"));
                self.failed += 1;
            }
        }
        Ok(())
    }
}
