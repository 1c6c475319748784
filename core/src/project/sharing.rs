//! A whole workspace as text that fits in a link's fragment. `docs/formats.md` describes it.

use std::io::{Read, Write};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::{Compression, read::DeflateDecoder, write::DeflateEncoder};
use serde::{Deserialize, Serialize};

use super::Project;
use crate::dialect::catalog;
use crate::edit::Refusal;
use crate::layout::Point;
use crate::source::{FileId, limits, path};
use crate::syntax::parse;

const VERSION: &str = "v1.";

#[derive(Serialize, Deserialize)]
struct Head {
    entry: String,
    main: String,
    positions: Vec<(String, Point)>,
    /// Each path, and the number of its bytes.
    files: Vec<(String, usize)>,
}

#[doc(hidden)]
impl Project {
    pub fn to_link(&self) -> Result<String, Refusal> {
        let too_long = || {
            Refusal::new(
                "limit-exceeded",
                format!("a link holds {} kB of packed files at most; export a CSAR instead", limits::LINK_BYTES / 1000),
            )
        };
        if !self.bulky_paths().is_empty() {
            return Err(too_long());
        }
        let contents: Vec<_> =
            self.library.contents.iter().map(|(path, content)| (path.clone(), content.to_bytes())).collect();
        let files = contents.iter().map(|(path, bytes)| (path.clone(), bytes.len())).collect();
        let head =
            Head { entry: self.entry.clone(), main: self.main.clone(), positions: self.scene().positions(), files };
        let mut parts = vec![serde_json::to_vec(&head).unwrap_or_default(), b"\n".into()];
        parts.extend(contents.into_iter().map(|(_, bytes)| bytes));
        let (whole, mut packer) = (parts.concat(), DeflateEncoder::new(Vec::new(), Compression::best()));
        let packed = packer.write_all(&whole).and_then(|()| packer.finish()).ok();
        let packed = packed
            .filter(|packed| packed.len() <= limits::LINK_BYTES && whole.len() <= limits::FILE_BYTES)
            .ok_or_else(too_long)?;
        Ok(format!("{VERSION}{}", URL_SAFE_NO_PAD.encode(packed)))
    }

    pub fn from_link(text: &str) -> Result<Self, Refusal> {
        let refuse = |reason: &str| Refusal::new("invalid-link", reason);
        let damaged = || refuse("the link is cut short or damaged; ask for it again");
        let is_later =
            text.split_once('.').and_then(|(version, _)| version.strip_prefix('v')?.parse::<u32>().ok()).is_some();
        let packed = text
            .strip_prefix(VERSION)
            .ok_or_else(|| if is_later { refuse("a later release made this link") } else { damaged() })?;
        let (packed, mut whole) = (URL_SAFE_NO_PAD.decode(packed).map_err(|_| damaged())?, Vec::new());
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
        let mut project = Project::open(
            head.files.into_iter().map(file).collect::<Option<Vec<_>>>().ok_or_else(damaged)?,
            &head.entry,
        );
        project.forget_digests();
        _ = project.show_topology(&head.main);
        project.restore_positions(&head.positions);
        Ok(project)
    }

    /// Where any of the files seems to hold a password or a key.
    pub fn secrets(&self) -> Vec<String> {
        let mut found = Vec::new();
        for (path, source) in
            self.library.contents.iter().filter_map(|(path, content)| Some((path, content.decoded().ok()?)))
        {
            let mut tell = |what: &str, at: usize| {
                found.push(format!("{what} in {path}, line {}", source.lines().position(at).line))
            };
            source.text().find("PRIVATE KEY-----").into_iter().for_each(|at| tell("A private key", at));
            if let Some(root) =
                (path::is_yaml(path) || *path == self.main).then(|| parse(&source, FileId(0)).root).flatten()
            {
                root.walk(&mut |map| {
                    for entry in map
                        .entries()
                        .iter()
                        .filter(|entry| catalog().is_secret(entry.name()) && map.span().contains(entry.span()))
                    {
                        let value = entry.value.get("default").unwrap_or(&entry.value);
                        if value.text().is_some_and(|text| !text.is_empty()) && value.boolean().is_none() {
                            tell(&format!("`{}`", entry.name()), value.span().start as usize);
                        }
                    }
                });
                continue;
            }
            // A script or a file of settings.
            for line in source.text().lines() {
                let setting = line.split_once('=').map(|(name, value)| {
                    (name.split_whitespace().last().unwrap_or_default(), value.trim_matches([' ', '"']))
                });
                if let Some((name, _)) = setting
                    .filter(|(name, value)| catalog().is_secret(name) && !value.is_empty() && !value.starts_with('$'))
                {
                    tell(&format!("`{name}`"), line.as_ptr().addr() - source.text().as_ptr().addr());
                }
            }
        }
        found
    }
}
