//! A policy's entry points: the fast path where it can decide, and else [`Policy::judge`].

use std::net::IpAddr;
use std::ops::Range;

use super::{Options, Policy};
use crate::fast::{Href, Plain, Scan, Source, Window};
use crate::{Buffer, Refusal, memory};

/// What is known of a URL that passed.
#[derive(Debug, PartialEq, Eq)]
pub struct Accepted {
    /// Where its `href` is.
    pub href: Href,
    /// The host's place in the `href`.
    pub host: Range<usize>,
    /// The effective port.
    pub port: u16,
    /// The host, if that is an IP address.
    pub address: Option<IpAddr>,
}

/// Which of the fast path's answers stand under a policy. The others are left to [`Policy::judge`].
#[derive(Clone, Debug)]
pub(super) struct Shortcuts {
    /// A plain URL passes if [`Policy::check_plain`] passes it.
    plain: bool,
    /// Text that does not start with `http` is refused.
    not_http: bool,
}

impl Shortcuts {
    pub(super) const fn of(options: &Options) -> Self {
        // No `..` here: a new option does not compile until it has a place in one of these groups.
        let Options {
            // These can overturn the fast path.
            base,
            default_scheme,
            strict,
            protected_hosts,
            // `check_plain` applies these.
            only_scheme: _,
            ports: _,
            allow_hosts: _,
            block_hosts: _,
            public_network: _,
            // This refuses only punycode, which the fast path leaves undecided.
            lookalikes: _,
            // These only let more URLs in, and none that the fast path decides.
            credentials: _,
            any_host: _,
            extra_tlds: _,
            allow_addresses: _,
            // These have no part in a verdict.
            schemeless: _,
            find_refused: _,
            remove_params: _,
            keep_params: _,
            only_params: _,
            sort_query: _,
            strip_fragment: _,
            strip_trailing_slash: _,
            unwrap: _,
        } = options;
        Self {
            plain: !*strict && protected_hosts.is_none(),
            not_http: base.is_none() && default_scheme.is_none(),
        }
    }
}

impl Policy {
    /// Whether the input passes.
    #[inline(always)]
    pub fn test(&self, source: &(impl Source + ?Sized)) -> bool {
        let window = source.window();
        match self.scan(&window) {
            Scan::Plain(plain) => self.check_plain(&plain, &window).is_ok(),
            Scan::NotHttp => false,
            Scan::Undecided => self.test_whole(source, &window),
        }
    }

    #[inline(never)]
    fn test_whole(&self, source: &(impl Source + ?Sized), window: &Window) -> bool {
        source.with_text(window, |text| self.judge(text, |_| ()).is_ok())
    }

    /// `out` must be empty, and gets the `href` unless that is the input itself.
    #[inline(always)]
    pub fn normalize(&self, source: &(impl Source + ?Sized), out: &mut Buffer) -> Option<Href> {
        let window = source.window();
        match self.scan(&window) {
            Scan::NotHttp => None,
            scan => self.check_scanned(source, &window, scan, out).ok().map(|accepted| accepted.href),
        }
    }

    /// Lends the `href`, unless the input is refused.
    #[inline(always)]
    pub(crate) fn with_href<T>(&self, text: &[u8], then: impl FnOnce(&[u8]) -> Option<T>) -> Option<T> {
        let mut written = Buffer::new();
        let href = self.normalize_bytes(text, &mut written)?;
        then(if href == Href::Written { &written } else { text })
    }

    /// One copy of the fast path for all the functions that go on to do more.
    #[inline(never)]
    fn normalize_bytes(&self, text: &[u8], out: &mut Buffer) -> Option<Href> {
        self.normalize(text, out)
    }

    /// As [`Self::normalize`], with the details or the reason.
    #[inline(always)]
    pub fn check(&self, source: &(impl Source + ?Sized), out: &mut Buffer) -> Result<Accepted, Refusal> {
        let window = source.window();
        self.check_scanned(source, &window, self.scan(&window), out)
    }

    #[inline(always)]
    fn check_scanned(
        &self,
        source: &(impl Source + ?Sized),
        window: &Window,
        scan: Scan,
        out: &mut Buffer,
    ) -> Result<Accepted, Refusal> {
        source.with_text(window, |text| {
            if let Scan::Plain(plain) = scan {
                self.check_plain(&plain, window)?;
                memory::ensure_room_to_parse(text.len());
                if let Some(href) = plain.serialize(window, text, out) {
                    return Ok(Accepted { href, host: plain.host, port: plain.port, address: None });
                }
            }
            self.check_whole(text, out)
        })
    }

    /// As [`Self::check`], without the fast path.
    #[inline(never)]
    pub fn check_whole(&self, text: &[u8], out: &mut Buffer) -> Result<Accepted, Refusal> {
        self.judge(text, |url| {
            let host = url.serialize(out);
            let href = if out[..] == *text { Href::SameAsInput } else { Href::Written };
            Accepted { href, host, port: url.port, address: url.host.address() }
        })
    }

    /// The fast path's answer, where it stands under this policy.
    #[inline(always)]
    fn scan(&self, window: &Window) -> Scan {
        match window.scan() {
            Scan::Plain(_) if !self.shortcuts.plain => Scan::Undecided,
            Scan::NotHttp if !self.shortcuts.not_http => Scan::Undecided,
            scan => scan,
        }
    }

    #[inline(always)]
    fn check_plain(&self, plain: &Plain, window: &Window) -> Result<(), Refusal> {
        self.check_scheme(plain.scheme)?;
        self.check_port(plain.port)?;
        self.check_name_under_tld(plain.host_in(window))
    }
}
