//! A parsed URL that relative input is resolved against.

use super::{Scheme, Url, input, tail};
use crate::host::Host;
use crate::{Buffer, Refusal};

/// A base URL. It owns its parts, and its path and query are already serialised.
#[derive(Debug)]
pub struct Base {
    pub(crate) scheme: Scheme,
    username: Vec<u8>,
    password: Vec<u8>,
    host: Host<'static>,
    port: u16,
    pub(super) path: Vec<u8>,
    pub(super) query: Vec<u8>,
}

impl Base {
    /// Parses an absolute http(s) URL. Its fragment is dropped, as no relative URL inherits one.
    pub fn parse(text: &[u8]) -> Result<Self, Refusal> {
        let cleaned = input::clean(text);
        let url = Url::parse(&cleaned, None)?;
        let mut serialized = Buffer::new();
        tail::serialize(url.tail, None, &mut serialized);
        let tail::Parts { path, query, .. } = tail::split(&serialized);
        Ok(Self {
            scheme: url.scheme,
            username: url.username.to_vec(),
            password: url.password.to_vec(),
            host: url.host.into_owned(),
            port: url.port,
            path: path.to_vec(),
            query: query.to_vec(),
        })
    }

    /// <https://url.spec.whatwg.org/#relative-state>, for input with no authority of its own, such as `../a` or
    /// `?q`.
    pub(super) fn join<'a>(&'a self, tail: &'a [u8]) -> Url<'a> {
        Url {
            scheme: self.scheme,
            username: &self.username,
            password: &self.password,
            host: self.host.borrowed(),
            port: self.port,
            tail,
            base: Some(self),
        }
    }

    /// The path up to and including its last slash.
    pub(super) fn folder(&self) -> &[u8] {
        &self.path[..memchr::memrchr(b'/', &self.path).map_or(0, |slash| slash + 1)]
    }
}
