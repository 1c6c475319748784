//! Addresses on the web, and where a copy of what they name is kept.

use std::fmt;

use fluent_uri::{Iri, IriRef};
use sha2::{Digest, Sha256};
use tosca_syntax::source::path;

pub const GITHUB_RAW: &str = "https://raw.githubusercontent.com";

/// An `http` or `https` address of a file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Url(Iri<String>);

/// People write both in an import.
fn tidied(text: &str) -> String {
    text.trim().replace(' ', "%20").replace('\\', "/")
}

impl Url {
    /// The address of a file's page on GitHub gives that of the file.
    pub fn parse(text: &str) -> Option<Self> {
        Self::of(&Iri::parse(tidied(text)).ok()?)
    }

    fn of(written: &Iri<String>) -> Option<Self> {
        let iri = written.normalize();
        let host = iri.authority()?.host();
        if !matches!(iri.scheme().as_str(), "http" | "https") || !host.contains(char::is_alphanumeric) {
            return None;
        }
        match (host.trim_start_matches("www."), &iri.path().as_str().splitn(5, '/').collect::<Vec<_>>()[..]) {
            ("github.com", ["", owner, name, "blob" | "raw", rest]) => {
                Self::parse(&format!("{GITHUB_RAW}/{owner}/{name}/{rest}"))
            }
            _ => Some(Self(iri.with_fragment(None))),
        }
    }

    /// What a path means in the file at this address.
    pub fn join(&self, relative: &str) -> Option<Self> {
        Self::of(&IriRef::parse(tidied(relative)).ok()?.resolve_against(&self.0).ok()?)
    }

    pub fn as_str(&self) -> &str {
        self.0.as_str()
    }

    pub fn scheme(&self) -> &str {
        self.0.scheme().as_str()
    }

    /// The host, with its port if one is written.
    pub fn site(&self) -> &str {
        let authority = self.0.authority().map_or("", |authority| authority.as_str());
        authority.rsplit('@').next().unwrap_or(authority)
    }

    pub fn path(&self) -> &str {
        self.0.path().as_str()
    }

    /// The path of its copy inside a folder of copies. It stays in the folder of its site, and holds no password and
    /// no token: a query is told from another by a digest.
    pub fn place(&self) -> String {
        let inside = path::normalize(&format!("/{}", self.path()));
        let query = self.0.query().map(|query| format!("/{:.8x}", Sha256::digest(query.as_str())));
        let name = Some(path::file_name(&inside)).filter(|name| !name.is_empty()).unwrap_or("index.yaml");
        let folder = path::folder(&inside).trim_end_matches('/');
        format!("{}{folder}{}/{name}", self.site(), query.unwrap_or_default()).replace([':', '*'], "_")
    }
}

/// Without a password or a query, so that it can go into a log.
impl fmt::Display for Url {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}://{}{}", self.scheme(), self.site(), self.path())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn place(text: &str) -> Option<String> {
        Url::parse(text).map(|url| url.place())
    }

    #[test]
    fn a_copy_stays_in_the_folder_of_its_site() {
        assert_eq!(place("https://a.example/x/../../../b.example/t.yaml").unwrap(), "a.example/b.example/t.yaml");
        assert_eq!(place("https://a.example/%2e%2e/..\\t.yaml").unwrap(), "a.example/t.yaml");
        assert_eq!(
            place("https://b.example:secret@A.example:8443/my types.yaml#top").unwrap(),
            "a.example_8443/my%20types.yaml"
        );
        assert_eq!(["https://../t.yaml", "file:///etc/t.yaml", "t.yaml"].map(place), [None, None, None]);
    }

    #[test]
    fn queries_are_told_apart_and_not_shown() {
        let [one, other] = ["token=one", "token=other"].map(|query| format!("https://a.example/t.yaml?{query}"));
        assert_ne!(place(&one), place(&other));
        assert!(!place(&one).unwrap().contains("token"));
        assert_eq!(Url::parse(&one).unwrap().to_string(), "https://a.example/t.yaml");
    }

    #[test]
    fn a_page_on_github_stands_for_its_file() {
        let url = Url::parse("https://github.com/acme/types/blob/v1/lib/t.yaml?plain=1#L3").unwrap();
        assert_eq!(url.as_str(), "https://raw.githubusercontent.com/acme/types/v1/lib/t.yaml");
        assert_eq!(url.join("../u.yaml").unwrap().path(), "/acme/types/v1/u.yaml");
    }
}
