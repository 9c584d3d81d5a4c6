//! A policy's entry points: the fast path where it can decide, and else [`Policy::judge`].

use std::net::IpAddr;
use std::ops::Range;

use super::{Policy, require};
use crate::fast::simple::{NameRoom, Simple};
use crate::fast::{Href, Plain, Source, Start, Window, tail};
use crate::host::Host;
use crate::url::{Scheme, input};
use crate::vector::WIDTH;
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

impl Policy {
    /// Whether the input passes.
    #[inline(always)]
    pub fn test(&self, source: &(impl Source + ?Sized)) -> bool {
        let window = source.window();
        let Some(start) = window.start() else {
            return !self.is_not_http(&window) && self.test_whole(source, &window);
        };
        match self.plain(&window, start) {
            Some(plain) => self.check_plain(&plain, &window).is_ok(),
            None => self.test_further(source, &window, start),
        }
    }

    #[inline(never)]
    fn test_further(&self, source: &(impl Source + ?Sized), window: &Window, start: Start) -> bool {
        let mut lowered = [0; WIDTH];
        match Simple::in_window(window, start, &mut lowered) {
            Some(url) if !self.options.strict => self.check_simple(&url).is_ok(),
            url => source.with_text(window, |text| self.test_text(url, window, start, text)),
        }
    }

    #[inline(never)]
    fn test_text(&self, in_window: Option<Simple>, window: &Window, start: Start, text: &[u8]) -> bool {
        let mut room = NameRoom::new();
        let url = in_window.or_else(|| Simple::in_text(text, start, &mut room));
        let verdict = url.and_then(|url| self.judge_simple(&url, window, text));
        verdict.unwrap_or_else(|| self.judge(text, |_| ())).is_ok()
    }

    #[inline(never)]
    fn test_whole(&self, source: &(impl Source + ?Sized), window: &Window) -> bool {
        source.with_text(window, |text| self.judge(text, |_| ()).is_ok())
    }

    /// `out` must be empty, and gets the `href` unless that is the input itself.
    #[inline(always)]
    pub fn normalize(&self, source: &(impl Source + ?Sized), out: &mut Buffer) -> Option<Href> {
        let window = source.window();
        if self.is_not_http(&window) {
            return None;
        }
        source.with_text(&window, |text| self.check_text(text, &window, out).ok()).map(|url| url.href)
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
    pub(super) fn normalize_bytes(&self, text: &[u8], out: &mut Buffer) -> Option<Href> {
        self.normalize(text, out)
    }

    /// As [`Self::normalize`], with the details or the reason.
    #[inline(always)]
    pub fn check(&self, source: &(impl Source + ?Sized), out: &mut Buffer) -> Result<Accepted, Refusal> {
        let window = source.window();
        source.with_text(&window, |text| self.check_text(text, &window, out))
    }

    /// [`Self::check`] for a caller that has more to do with the text.
    #[cfg_attr(target_arch = "wasm32", inline(never))]
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(crate) fn check_text(
        &self,
        text: &[u8],
        window: &Window,
        out: &mut Buffer,
    ) -> Result<Accepted, Refusal> {
        let Some(start) = window.start() else { return self.check_whole(text, out) };
        if let Some(plain) = self.plain(window, start) {
            self.check_plain(&plain, window)?;
            memory::ensure_room_to_parse(text.len());
            if let Some(href) = plain.serialize(window, text, out) {
                return Ok(Accepted { href, host: plain.host, port: plain.port, address: None });
            }
        }
        self.check_further(text, window, start, out)
    }

    #[inline(never)]
    fn check_further(
        &self,
        text: &[u8],
        window: &Window,
        start: Start,
        out: &mut Buffer,
    ) -> Result<Accepted, Refusal> {
        let (mut lowered, mut room) = ([0; WIDTH], NameRoom::new());
        let in_window = Simple::in_window(window, start, &mut lowered);
        let plain = in_window.as_ref().and_then(|url| url.as_plain(start));
        let url = in_window.or_else(|| Simple::in_text(text, start, &mut room));
        let Some((verdict, url)) = url.and_then(|url| Some((self.judge_simple(&url, window, text)?, url)))
        else {
            return self.check_whole(text, out);
        };
        verdict?;
        memory::ensure_room_to_parse(text.len());
        let (port, address) = (url.port, url.host.address());
        if let Some(plain) = plain
            && let Some(href) = plain.serialize(window, text, out)
        {
            return Ok(Accepted { href, host: plain.host, port, address });
        }
        // Trimming and cleaning change nothing before the tail, as a simple URL has no white space there.
        let host = url.serialize(window, text, || self.trim(text).map(input::clean), out)?;
        let href = if out[..] == *text { Href::SameAsInput } else { Href::Written };
        Ok(Accepted { href, host, port, address })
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

    #[inline(always)]
    fn is_not_http(&self, window: &Window) -> bool {
        self.shortcuts.not_http && window.rules_out_http()
    }

    /// The first step's answer, where it stands under this policy.
    #[inline(always)]
    fn plain(&self, window: &Window, start: Start) -> Option<Plain> {
        if self.shortcuts.plain { window.plain(start) } else { None }
    }

    #[inline(always)]
    fn check_plain(&self, plain: &Plain, window: &Window) -> Result<(), Refusal> {
        self.check_plain_parts(plain.scheme, plain.host_in(window), plain.port)
    }

    #[inline(always)]
    fn check_plain_parts(&self, scheme: Scheme, name: &[u8], port: u16) -> Result<(), Refusal> {
        self.check_scheme(scheme)?;
        self.check_port(port)?;
        self.check_name_under_tld(name)
    }

    /// Whether every URL that passes the default rule passes this policy.
    #[inline(always)]
    pub(crate) fn is_unlimited(&self) -> bool {
        self.shortcuts.unlimited
    }

    /// Whether a plain URL with that name and no port surely passes.
    #[inline(always)]
    pub(crate) fn passes_plain(&self, scheme: Scheme, name: &[u8]) -> bool {
        self.shortcuts.plain && self.check_plain_parts(scheme, name, scheme.default_port()).is_ok()
    }

    /// `None` where `strict` may have something to say.
    #[inline(always)]
    fn judge_simple(&self, url: &Simple, window: &Window, text: &[u8]) -> Option<Result<(), Refusal>> {
        let is_decided =
            !self.options.strict || url.has_strict_host() && tail::has_only_url_units(window, text);
        is_decided.then(|| self.check_simple(url))
    }

    /// The checks of [`Self::judge`] that a simple URL can fail, in their order, but for `strict`.
    #[inline(always)]
    fn check_simple(&self, url: &Simple) -> Result<(), Refusal> {
        self.check_scheme(url.scheme)?;
        if let Host::Domain(domain) = &url.host
            && !self.options.any_host
        {
            match domain.name().split_at(url.last_label_start) {
                ([], only_label) => require(only_label == b"localhost", Refusal::SingleLabel)?,
                (_, last_label) => require(self.knows_tld(last_label), Refusal::UnknownTld)?,
            }
        }
        if self.shortcuts.unlimited { Ok(()) } else { self.check_destination(&url.host, url.port) }
    }
}
