//! A policy's entry points. Each tries the fast path's first step, then its second, and in the end [`Policy::judge`].
//! `shortcuts.rs` says which steps a policy may take.

use std::net::IpAddr;
use std::ops::Range;

use super::destination::key_of;
use super::host_list::{Access, Path};
use super::host_set::HostKey;
use super::shortcuts::Shortcuts;
use super::{Policy, require, typed};
use crate::fast::canonical_host::{CanonicalHostUrl, NameRoom};
use crate::fast::{Places, Source, Start, Window, tail};
use crate::host::Host;
use crate::url::{Scheme, Url, input};
use crate::vector::WIDTH;
use crate::{Buffer, Location, Refusal, redirect};

/// What is known of a URL that passed.
#[derive(Debug, PartialEq, Eq)]
pub struct Accepted {
    /// Where its `href` is.
    pub href: Location,
    /// The host's place in the `href`.
    pub host: Range<usize>,
    /// The effective port.
    pub port: u16,
    /// The host, if that is an IP address.
    pub address: Option<IpAddr>,
}

impl Accepted {
    /// Writes the `href` of the URL that `text` was parsed to.
    fn of(url: &Url, text: &[u8], out: &mut Buffer) -> Self {
        let host = url.serialize(out);
        Self { href: Location::comparing(out, text), host, port: url.port, address: url.host.address() }
    }
}

/// The host of a URL that passed.
pub struct AcceptedHost<'a> {
    /// As the `href` has it.
    pub name: &'a [u8],
    /// The text that holds it: the input, or else the `href` in the output. That text is ASCII up to the host's end.
    pub text: Location,
    /// Where it starts in that text.
    pub start: usize,
    /// Whether it is an IP address.
    pub is_address: bool,
}

impl Policy {
    /// Whether the input passes.
    #[inline(always)]
    pub fn test(&self, source: &(impl Source + ?Sized)) -> bool {
        let window = source.window();
        self.test_url(source, &window) && self.passes_as_a_whole(source, &window)
    }

    /// [`Self::test`] without the rules of `whole_input.rs`.
    #[inline(always)]
    fn test_url(&self, source: &(impl Source + ?Sized), window: &Window) -> bool {
        let Some(start) = window.start() else {
            return !self.is_not_http(window) && self.test_without_start(source, window);
        };
        match self.known_name(window, start) {
            Some(places) => {
                self.check_known_name(&places, window).is_ok() || self.passes_after_all(source, window)
            }
            None => self.test_by_canonical_host(source, window, start),
        }
    }

    /// The second step. It copies the whole input only if the window is not enough.
    #[inline(never)]
    fn test_by_canonical_host(&self, source: &(impl Source + ?Sized), window: &Window, start: Start) -> bool {
        let mut lowered = [0; WIDTH];
        match CanonicalHostUrl::in_window(window, start, &mut lowered) {
            Some(url) if self.shortcuts.allow(Shortcuts::CANONICAL_HOST) => {
                self.check_canonical_host(&url).is_ok() || self.passes_after_all(source, window)
            }
            url => {
                source.with_text(window, |text| self.test_by_canonical_host_in_text(url, window, start, text))
            }
        }
    }

    #[inline(never)]
    fn test_by_canonical_host_in_text(
        &self,
        in_window: Option<CanonicalHostUrl>,
        window: &Window,
        start: Start,
        text: &[u8],
    ) -> bool {
        let mut room = NameRoom::new();
        let url = in_window.or_else(|| CanonicalHostUrl::in_text(text, start, &mut room));
        let verdict = url.and_then(|url| self.judge_canonical_host(&url, window, text));
        verdict.unwrap_or_else(|| self.judge_url(text, |_| ())).is_ok()
    }

    /// For input that does not start with `http://` or `https://`, such as `../a` or `http:example.com`.
    #[inline(never)]
    fn test_without_start(&self, source: &(impl Source + ?Sized), window: &Window) -> bool {
        source.with_text(window, |text| {
            self.check_without_scheme(text, window, &mut Buffer::new()).is_some()
                || self.judge_url(text, |_| ()).is_ok()
        })
    }

    /// For a URL that a step has refused. The parser may still accept it, as for a host in `trustHosts`.
    #[inline(always)]
    fn passes_after_all(&self, source: &(impl Source + ?Sized), window: &Window) -> bool {
        !self.shortcuts.allow(Shortcuts::QUICK_REFUSAL) && self.test_by_parser(source, window)
    }

    #[inline(never)]
    fn test_by_parser(&self, source: &(impl Source + ?Sized), window: &Window) -> bool {
        source.with_text(window, |text| self.judge_url(text, |_| ()).is_ok())
    }

    /// `out` must be empty, and gets the `href` unless that is the input itself.
    #[inline(always)]
    pub fn normalize(&self, source: &(impl Source + ?Sized), out: &mut Buffer) -> Option<Location> {
        let window = source.window();
        if self.is_not_http(&window) {
            return None;
        }
        source.with_text(&window, |text| self.check_text(text, &window, out).ok().map(|url| url.href))
    }

    /// Lends the host, unless the input is refused. For a known name in lower case, it reads only the window.
    pub fn with_host<T>(
        &self,
        source: &(impl Source + ?Sized),
        out: &mut Buffer,
        then: impl FnOnce(AcceptedHost) -> T,
    ) -> Option<T> {
        let window = source.window();
        if let Some(places) = window.start().and_then(|start| self.known_name(&window, start))
            && places.is_lower_case_to_host_end(&window)
            && self.check_known_name(&places, &window).is_ok()
            && self.passes_as_a_whole(source, &window)
        {
            let name = places.host_in(&window);
            let start = places.host.start;
            return Some(then(AcceptedHost { name, text: Location::Input, start, is_address: false }));
        }
        source.with_text(&window, |text| {
            let Accepted { href, host, address, .. } = self.check_bytes(text, out)?;
            let start = host.start;
            let name = &href.read(text, out)[host];
            Some(then(AcceptedHost { name, text: href, start, is_address: address.is_some() }))
        })
    }

    /// [`Self::check`] without the reason for a refusal.
    pub(crate) fn check_bytes(&self, text: &[u8], out: &mut Buffer) -> Option<Accepted> {
        self.check_in_window(text, &text.window(), out)
    }

    #[inline(never)]
    pub(super) fn check_in_window(&self, text: &[u8], window: &Window, out: &mut Buffer) -> Option<Accepted> {
        if self.is_not_http(window) { None } else { self.check_text(text, window, out).ok() }
    }

    /// As [`Self::normalize`], with the details or the reason.
    pub fn check(&self, source: &(impl Source + ?Sized), out: &mut Buffer) -> Result<Accepted, Refusal> {
        let window = source.window();
        source.with_text(&window, |text| self.check_text(text, &window, out))
    }

    /// [`Self::check`] for a caller that has more to do with the text. Each use is a copy of the fast path, of 8 kB.
    #[inline(always)]
    pub fn check_text(&self, text: &[u8], window: &Window, out: &mut Buffer) -> Result<Accepted, Refusal> {
        let verdict = self.check_url(text, window, out);
        if self.shortcuts.allow(Shortcuts::SKIP_SPACES | Shortcuts::SKIP_TARGET) {
            return verdict;
        }
        let verdict =
            if window.is_all_visible_ascii() { verdict } else { self.with_rule_of_spaces(text, verdict) };
        if self.options.unwrap { self.with_rule_of_target(text, verdict, out) } else { verdict }
    }

    /// [`Self::check`] for a link that the finder has taken out of a text. The option `spaces` is not about those.
    pub(crate) fn check_link(&self, text: &[u8], out: &mut Buffer) -> Result<Accepted, Refusal> {
        let verdict = self.check_alone(text, out);
        if self.options.unwrap { self.with_rule_of_target(text, verdict, out) } else { verdict }
    }

    /// [`Self::check_url`] for the other callers, which share one copy of it.
    #[inline(never)]
    pub(super) fn check_alone(&self, text: &[u8], out: &mut Buffer) -> Result<Accepted, Refusal> {
        self.check_url(text, &text.window(), out)
    }

    /// [`Self::check`] without the rules of `whole_input.rs`.
    #[cfg_attr(target_arch = "wasm32", inline(never))]
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    fn check_url(&self, text: &[u8], window: &Window, out: &mut Buffer) -> Result<Accepted, Refusal> {
        let Some(start) = window.start() else {
            return match self.check_without_scheme(text, window, out) {
                Some(accepted) => Ok(accepted),
                None => self.check_url_by_parser(text, out),
            };
        };
        if let Some(places) = self.known_name(window, start) {
            if let Err(refusal) = self.check_known_name(&places, window) {
                if self.shortcuts.allow(Shortcuts::QUICK_REFUSAL) {
                    return Err(refusal);
                }
                return self.check_url_by_parser(text, out);
            }
            if let Some(href) = places.serialize(window, text, out) {
                return Ok(Accepted { href, host: places.host, port: places.port, address: None });
            }
        }
        self.check_by_canonical_host(text, window, start, out)
    }

    #[inline(never)]
    fn check_by_canonical_host(
        &self,
        text: &[u8],
        window: &Window,
        start: Start,
        out: &mut Buffer,
    ) -> Result<Accepted, Refusal> {
        let mut lowered = [0; WIDTH];
        let mut room = NameRoom::new();
        let in_window = CanonicalHostUrl::in_window(window, start, &mut lowered);
        let places = in_window.as_ref().and_then(|url| url.places(start));
        let Some(url) = in_window.or_else(|| CanonicalHostUrl::in_text(text, start, &mut room)) else {
            return self.check_url_by_parser(text, out);
        };
        let Some(verdict) = self.judge_canonical_host(&url, window, text) else {
            return self.check_url_by_parser(text, out);
        };
        verdict?;
        let port = url.port;
        let address = url.host.address();
        if let Some(places) = places
            && let Some(href) = places.serialize(window, text, out)
        {
            return Ok(Accepted { href, host: places.host, port, address });
        }
        // Trimming and cleaning drop white space. A URL with a canonical host has none before its tail, so the tail
        // starts at the same place in the cleaned text.
        let host = url.serialize(window, text, || self.trim(text).map(input::clean), out)?;
        let href = Location::comparing(out, text);
        Ok(Accepted { href, host, port, address })
    }

    /// As [`Self::check`], without the fast path.
    pub fn check_by_parser(&self, text: &[u8], out: &mut Buffer) -> Result<Accepted, Refusal> {
        self.judge(text, |url| Accepted::of(url, text, out))
    }

    #[inline(never)]
    fn check_url_by_parser(&self, text: &[u8], out: &mut Buffer) -> Result<Accepted, Refusal> {
        self.judge_url(text, |url| Accepted::of(url, text, out))
    }

    fn is_not_http(&self, window: &Window) -> bool {
        self.shortcuts.allow(Shortcuts::NOT_HTTP) && window.rules_out_http()
    }

    /// The first step: where the parts of a URL with a known name lie. `None` if this policy may not take that step.
    #[inline(always)]
    pub(super) fn known_name(&self, window: &Window, start: Start) -> Option<Places> {
        if self.shortcuts.allow(Shortcuts::KNOWN_NAME) { window.known_name(start) } else { None }
    }

    #[inline(always)]
    pub(super) fn check_known_name(&self, places: &Places, window: &Window) -> Result<(), Refusal> {
        self.check_known_name_parts(
            places.scheme,
            places.host_in(window),
            places.last_label_start,
            places.port,
        )
    }

    #[inline(always)]
    fn check_known_name_parts(
        &self,
        scheme: Scheme,
        name: &[u8],
        last_label_start: usize,
        port: u16,
    ) -> Result<(), Refusal> {
        let check_tld = || require(!self.lacks_tld(name, last_label_start), Refusal::UnknownTld);
        if self.shortcuts.allow(Shortcuts::SKIP_LIMITS) {
            return check_tld();
        }
        self.check_scheme(scheme)?;
        let access = Access { scheme, port, path: Path::Unread };
        self.check_not_blocked(HostKey::Name(name), &access)?;
        check_tld()?;
        self.check_port(port)?;
        self.check_name_under_tld(name, &access)?;
        self.check_imitates_none(name)
    }

    /// Whether the general path takes a name under a TLD for a typed one that has none: `www.google`.
    /// `last_label_start` spares the many other names that start with `www.` a search for their next dot.
    #[inline(always)]
    fn lacks_tld(&self, name: &[u8], last_label_start: usize) -> bool {
        self.options.default_scheme.is_some()
            && last_label_start == "www.".len()
            && !self.options.any_host
            && typed::is_www_and_one_word(name)
    }

    /// Whether every URL with a known name and no white space passes, whatever that name is.
    pub(crate) fn passes_every_known_name(&self) -> bool {
        self.shortcuts.allow(Shortcuts::KNOWN_NAME | Shortcuts::SKIP_LIMITS | Shortcuts::SKIP_TARGET)
            && self.options.default_scheme.is_none()
    }

    /// Whether a URL with that known name, no port and no white space surely passes.
    pub(crate) fn passes_known_name(&self, scheme: Scheme, name: &[u8], last_label_start: usize) -> bool {
        self.shortcuts.allow(Shortcuts::KNOWN_NAME)
            && self.check_known_name_parts(scheme, name, last_label_start, scheme.default_port()).is_ok()
            && (self.shortcuts.allow(Shortcuts::SKIP_TARGET) || !redirect::may_redirect(name))
    }

    /// The second step's verdict. `None` if the parser must decide.
    #[inline(always)]
    fn judge_canonical_host(
        &self,
        url: &CanonicalHostUrl,
        window: &Window,
        text: &[u8],
    ) -> Option<Result<(), Refusal>> {
        let is_strict = || url.has_strict_host() && tail::has_only_url_units(window, text);
        let may_judge = self.shortcuts.allow(Shortcuts::CANONICAL_HOST)
            || (self.shortcuts.allow(Shortcuts::STRICT_CANONICAL_HOST) && is_strict());
        if !may_judge {
            return None;
        }
        let verdict = self.check_canonical_host(url);
        (verdict.is_ok() || self.shortcuts.allow(Shortcuts::QUICK_REFUSAL)).then_some(verdict)
    }

    /// The checks of [`Self::judge`] that a URL with a canonical host can fail, in their order, apart from `strict`.
    #[inline(always)]
    fn check_canonical_host(&self, url: &CanonicalHostUrl) -> Result<(), Refusal> {
        self.check_scheme(url.scheme)?;
        let access = Access { scheme: url.scheme, port: url.port, path: Path::Unread };
        self.check_not_blocked(key_of(&url.host), &access)?;
        if let Host::Domain(domain) = &url.host
            && !self.options.any_host
        {
            match domain.name().split_at(url.last_label_start) {
                ([], only_label) => require(only_label == b"localhost", Refusal::SingleLabel)?,
                (_, last_label) => require(
                    self.knows_tld(last_label) && !self.lacks_tld(domain.name(), url.last_label_start),
                    Refusal::UnknownTld,
                )?,
            }
        }
        if self.shortcuts.allow(Shortcuts::SKIP_LIMITS) {
            return Ok(());
        }
        self.check_destination(&url.host, &access, None)
    }
}
