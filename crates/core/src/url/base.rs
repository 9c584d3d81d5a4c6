//! A parsed URL that relative input is resolved against.

use std::mem;
use std::net::IpAddr;
use std::ops::Range;

use super::authority::Credentials;
use super::{Scheme, Url, input, tail};
use crate::host::{Domain, Host};
use crate::{Buffer, Refusal, memory};

/// A base URL, as its `href` and the places of its parts.
#[derive(Debug)]
pub struct Base {
    pub(crate) scheme: Scheme,
    /// Without a fragment, as no relative URL inherits one.
    pub(crate) href: Vec<u8>,
    pub(crate) host: Range<usize>,
    pub(crate) address: Option<IpAddr>,
    pub(crate) port: u16,
    path: Range<usize>,
    /// The offset in `href` just after the path's last slash.
    folder_end: usize,
}

impl Base {
    /// Parses an absolute http(s) URL.
    pub fn parse(text: &[u8]) -> Result<Self, Refusal> {
        let cleaned = input::clean(text);
        let url = Url::parse(&cleaned, None)?;
        let mut href = Buffer::new();
        let host = url.serialize(&mut href);
        Ok(Self::of_href(&href, host, url.port, url.host.address()))
    }

    /// For a URL that has been parsed and serialised.
    pub(crate) fn of_href(href: &[u8], host: Range<usize>, port: u16, address: Option<IpAddr>) -> Self {
        Self::in_room(Vec::new(), href, host, port, address)
    }

    /// Becomes what [`Self::of_href`] would give, and keeps its allocation.
    pub(crate) fn replace(&mut self, href: &[u8], host: Range<usize>, port: u16, address: Option<IpAddr>) {
        *self = Self::in_room(mem::take(&mut self.href), href, host, port, address);
    }

    fn in_room(
        mut room: Vec<u8>,
        href: &[u8],
        host: Range<usize>,
        port: u16,
        address: Option<IpAddr>,
    ) -> Self {
        let start = host.end + href[host.end..].iter().position(|&byte| byte == b'/').unwrap_or(0);
        let tail::TailParts { path, fragment, .. } = tail::split(&href[start..]);
        room.clear();
        memory::append(&mut room, &href[..href.len() - fragment.len()]);
        Self {
            scheme: Scheme::of_href(href),
            href: room,
            host,
            address,
            port,
            path: start..start + path.len(),
            folder_end: start + memchr::memrchr(b'/', path).map_or(0, |slash| slash + 1),
        }
    }

    /// <https://url.spec.whatwg.org/#relative-state>, for input with no authority of its own, such as `../a` or
    /// `?q`.
    pub(super) fn join<'a>(&'a self, tail: &'a [u8]) -> Url<'a> {
        let userinfo = self.href[self.scheme.host_start()..self.host.start].strip_suffix(b"@");
        let Credentials { username, password } = Credentials::of(userinfo);
        let host = match self.address {
            None => Host::Domain(Domain::of_canonical(&self.href[self.host.clone()])),
            Some(IpAddr::V4(address)) => Host::Ipv4(address),
            Some(IpAddr::V6(address)) => Host::Ipv6(address),
        };
        Url { scheme: self.scheme, username, password, host, port: self.port, tail, base: Some(self) }
    }

    /// All that comes before the path.
    pub(crate) fn start(&self) -> &[u8] {
        &self.href[..self.path.start]
    }

    /// The path up to and including its last slash.
    pub(super) fn folder(&self) -> &[u8] {
        &self.href[self.path.start..self.folder_end]
    }

    pub(super) fn path(&self) -> &[u8] {
        &self.href[self.path.clone()]
    }

    pub(super) fn query(&self) -> &[u8] {
        &self.href[self.path.end..]
    }
}
