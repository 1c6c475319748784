//! A whole workspace as text that fits in a link's fragment. `docs/formats.md` describes it.

use std::io::{Read, Write};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use serde::{Deserialize, Serialize};
use tosca_analysis::diagnostic::{Cause, Refusal};
use tosca_diagram::layout::Point;
use tosca_ide::encodings::{self, Encodings};
use tosca_ide::packaging::{self, Why, large_files};
use tosca_syntax::source::limits;

use crate::Project;

const VERSION: &str = "v1.";

#[derive(Serialize, Deserialize)]
struct Head {
    entry: String,
    main: String,
    positions: Vec<(String, Point)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    other_positions: Vec<(String, Vec<(String, Point)>)>,
    /// Each path, and the number of its bytes.
    files: Vec<(String, usize)>,
    encodings: Option<Encodings>,
    #[serde(skip_serializing_if = "Option::is_none")]
    orchestrator: Option<String>,
}

/// The text after `#workspace=`.
pub fn to_link(project: &Project) -> Result<String, Refusal> {
    let too_long = || {
        Cause::LimitExceeded.because(format!(
            "a link holds {} kB of packed files at most; export a CSAR instead",
            limits::LINK_BYTES / 1000
        ))
    };
    let shared = packaging::shared_contents(project.snapshot())
        .map_err(|error| Cause::LimitExceeded.because(error.to_string()))?;
    let paths = shared.paths();
    let unstored = shared.left_out.iter().filter(|left| left.why == Why::NotStored).map(|left| left.path.clone());
    if let Some(large) = large_files::bulky_paths(project.store())
        .into_iter()
        .filter(|path| paths.contains(&**path))
        .chain(unstored)
        .next()
    {
        return Err(Cause::LimitExceeded.because(format!("`{large}` is too large for a link; export a CSAR instead")));
    }
    let contents: Vec<_> = paths.into_iter().filter_map(|path| Some((path.to_owned(), project.bytes(path)?))).collect();
    let files = contents.iter().map(|(path, bytes)| (path.clone(), bytes.len())).collect();
    let mut encodings = encodings::encodings(project.store());
    encodings.retain(|path, _| contents.iter().any(|(shared, _)| shared == path));
    let (positions, other_positions) = project.positions();
    let head = Head {
        entry: project.config().entry.clone(),
        main: project.main().into(),
        positions,
        other_positions,
        files,
        encodings: Some(encodings),
        orchestrator: project.snapshot().orchestrator().map(|chosen| chosen.name().into()),
    };
    let mut parts = vec![serde_json::to_vec(&head).unwrap_or_default(), b"\n".into()];
    parts.extend(contents.into_iter().map(|(_, bytes)| bytes));
    let whole = parts.concat();
    let mut packer = DeflateEncoder::new(Vec::new(), Compression::best());
    let packed = packer.write_all(&whole).and_then(|()| packer.finish()).ok();
    let packed = packed
        .filter(|packed| packed.len() <= limits::LINK_BYTES && whole.len() <= limits::FILE_BYTES)
        .ok_or_else(too_long)?;
    Ok(format!("{VERSION}{}", URL_SAFE_NO_PAD.encode(packed)))
}

/// The opposite of [`to_link`].
pub fn from_link(text: &str) -> Result<Project, Refusal> {
    let refuse = |reason: &str| Cause::InvalidLink.because(reason);
    let damaged = || refuse("the link is cut short or damaged; ask for it again");
    let is_later =
        text.split_once('.').and_then(|(version, _)| version.strip_prefix('v')?.parse::<u32>().ok()).is_some();
    let packed = text
        .strip_prefix(VERSION)
        .ok_or_else(|| if is_later { refuse("a later release made this link") } else { damaged() })?;
    let packed = URL_SAFE_NO_PAD.decode(packed).map_err(|_| damaged())?;
    let mut whole = Vec::new();
    if packed.len() > limits::LINK_BYTES {
        return Err(refuse(&format!("the link holds more than {} kB", limits::LINK_BYTES / 1000)));
    }
    DeflateDecoder::new(&packed[..])
        .take(limits::FILE_BYTES as u64 + 1)
        .read_to_end(&mut whole)
        .map_err(|_| damaged())?;
    if whole.len() > limits::FILE_BYTES {
        return Err(refuse(&format!("the link unpacks to more than {} MB", limits::FILE_BYTES >> 20)));
    }
    let (head, rest) = whole.split_at(whole.iter().position(|byte| *byte == b'\n').ok_or_else(damaged)?);
    let (head, mut rest): (Head, _) = (serde_json::from_slice(head).map_err(|_| damaged())?, &rest[1..]);
    if head.files.len() > limits::ARCHIVE_ENTRIES {
        return Err(refuse(&format!("the link holds more than {} files", limits::ARCHIVE_ENTRIES)));
    }
    let file = |(path, length): (String, usize)| Some((path, rest.split_off(..length)?.to_vec()));
    let files = head.files.into_iter().map(file).collect::<Option<Vec<_>>>().ok_or_else(damaged)?;
    let store = encodings::stored_files(files, &head.entry, head.encodings.as_ref());
    let mut project = Project::reopen(store, &head.entry, &head.main);
    project.restore_positions(&head.positions, &head.other_positions);
    project.restore_orchestrator(head.orchestrator.as_deref());
    Ok(project)
}
