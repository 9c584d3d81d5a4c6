//! A policy's entry points: the fast path where it can decide, and else [`Policy::judge`].

use std::net::IpAddr;
use std::ops::Range;

use super::Policy;
use crate::fast::{Href, Plain, Scan, Source, Window};
use crate::{Buffer, Refusal};

#[derive(Debug, PartialEq, Eq)]
pub struct Accepted {
    pub href: Href,
    /// The host's place in the `href`.
    pub host: Range<usize>,
    pub port: u16,
    pub address: Option<IpAddr>,
}

impl Policy {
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
                if let Some(href) = plain.serialize(window, text, out) {
                    return Ok(Accepted { href, host: plain.host, port: plain.port, address: None });
                }
            }
            self.check_whole(text, out)
        })
    }

    #[inline(never)]
    pub fn check_whole(&self, text: &[u8], out: &mut Buffer) -> Result<Accepted, Refusal> {
        self.judge(text, |url| {
            let host = url.serialize(out);
            let href = if out[..] == *text { Href::SameAsInput } else { Href::Written };
            Accepted { href, host, port: url.port, address: url.host.address() }
        })
    }

    /// Withholds what the default rule would decide but these options could overturn.
    #[inline(always)]
    fn scan(&self, window: &Window) -> Scan {
        match window.scan() {
            Scan::Plain(_) if self.strict => Scan::Undecided,
            Scan::NotHttp if self.base.is_some() || self.default_scheme.is_some() => Scan::Undecided,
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
