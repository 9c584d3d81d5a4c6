//! The parts of an `href`, for the stages that work on a URL once it is canonical.

use super::{Authority, Scheme, tail};

/// Each part keeps its delimiter, so that together they are the `href` again.
#[derive(Clone, Copy)]
pub struct HrefParts<'a> {
    /// `https://`
    pub scheme: &'a [u8],
    /// `me:secret@`, or nothing.
    pub credentials: &'a [u8],
    pub host: &'a [u8],
    /// `:8080`, or nothing.
    pub port: &'a [u8],
    /// It starts with a slash.
    pub path: &'a [u8],
    /// `?a=1`, or nothing.
    pub query: &'a [u8],
    /// `#a`, or nothing.
    pub fragment: &'a [u8],
}

impl<'a> HrefParts<'a> {
    /// `href` must be what the serialiser wrote.
    pub fn of(href: &'a [u8]) -> Self {
        let (scheme, rest) = href.split_at(Scheme::of_href(href).host_start());
        // In an `href` a slash always ends the authority. If no `@` or `:` comes before that slash, there are no
        // credentials and no port, so the authority is just the host.
        let end = memchr::memchr3(b'/', b'@', b':', rest).unwrap_or(rest.len());
        let (credentials, host, port, tail) = if rest.get(end) == Some(&b'/') {
            (&[][..], &rest[..end], &[][..], &rest[end..])
        } else {
            let Authority { userinfo, host, tail, .. } = Authority::split(rest);
            let (credentials, rest) = rest.split_at(userinfo.map_or(0, |userinfo| userinfo.len() + 1));
            let port = &rest[host.len()..rest.len() - tail.len()];
            (credentials, host, port, tail)
        };
        let tail::TailParts { path, query, fragment } = tail::split(tail);
        Self { scheme, credentials, host, port, path, query, fragment }
    }

    /// Where the path starts in the `href`.
    pub fn path_start(&self) -> usize {
        self.scheme.len() + self.credentials.len() + self.host.len() + self.port.len()
    }
}
