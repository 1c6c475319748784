//! The only code of the command that uses the network.

use std::sync::Arc;
use std::time::Duration;

use tosca_analysis::files::{Url, why_no_library};
use tosca_syntax::source::limits;
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Error};

use crate::Failure;

pub struct Downloader {
    agent: Agent,
    seconds: u64,
    /// What an address starts with, and what takes the place of that.
    mirrors: Vec<(String, String)>,
}

impl Downloader {
    /// Each file may take `seconds`. Proxies come from the usual variables, and certificates from the system.
    pub fn new(seconds: u64) -> Result<Self, Failure> {
        let pair = |text: &str| {
            let (from, to) = text.split_once('=').filter(|(_, to)| Url::parse(to).is_some())?;
            Some((from.to_owned(), to.to_owned()))
        };
        let written = std::env::var("TOSCA_MIRROR").unwrap_or_default();
        let mirrors = written.split_whitespace().map(pair).collect::<Option<_>>().ok_or_else(|| {
            Failure::Usage("`TOSCA_MIRROR` must be pairs such as `https://example.org/=https://mirror.example/`".into())
        })?;
        #[expect(deprecated, reason = "the provider with post-quantum key exchange is a large C library to build")]
        let provider = Arc::new(rustls::crypto::ring::default_provider());
        let tls =
            TlsConfig::builder().unversioned_rustls_crypto_provider(provider).root_certs(RootCerts::PlatformVerifier);
        let config = Agent::config_builder()
            .tls_config(tls.build())
            .timeout_global(Some(Duration::from_secs(seconds)))
            .user_agent(concat!("tosca/", env!("CARGO_PKG_VERSION")));
        Ok(Self { agent: config.build().into(), seconds, mirrors })
    }

    /// A library's bytes, or why there are none.
    pub fn get(&self, url: &Url) -> Result<Vec<u8>, String> {
        let mirrored = self.mirrors.iter().filter_map(|(from, to)| Some((to, url.as_str().strip_prefix(from)?)));
        let address =
            mirrored.min_by_key(|(_, rest)| rest.len()).map_or(url.as_str().into(), |(to, rest)| to.clone() + rest);
        // What came over plain HTTP must not be kept as if it had been protected.
        let request = self.agent.get(&address).config().https_only(address.starts_with("https:")).build();
        let read = |mut response: ureq::http::Response<ureq::Body>| {
            response.body_mut().with_config().limit(limits::FILE_BYTES as u64).read_to_vec()
        };
        let bytes = request.call().and_then(read).map_err(|error| match error {
            Error::StatusCode(status) => format!("the server answered {status}"),
            Error::Timeout(_) => format!("it did not arrive within {} s; `--timeout` allows more", self.seconds),
            Error::BodyExceedsLimit(_) => format!("it is larger than the limit of {} MB", limits::FILE_BYTES >> 20),
            Error::RequireHttpsOnly(_) => "the server sent us on to an address without HTTPS".into(),
            error => error.to_string(),
        })?;
        why_no_library(&bytes).map_or(Ok(bytes), |why| Err(why.into()))
    }
}
