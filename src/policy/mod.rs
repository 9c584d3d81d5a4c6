//! A compiled set of options, and the one verdict that every function gives under it.

mod connection;
mod destination;
mod entry;
mod entry_points;
mod host_list;
mod host_set;
mod options;
mod param_list;
mod path_set;
mod protected_hosts;
mod published_list;
mod shortcuts;
mod suggest;
mod typed;
mod unwrap;
mod without_scheme;

use crate::host::{Host, HostLimit, labels};
use crate::name_set::{Covers, NameSet};
use crate::url::{Scheme, Url, input, scheme, tail, validation};
use crate::{Buffer, Refusal, tld};
use host_list::{Access, Path, Stated};
use shortcuts::Shortcuts;

pub use connection::Endpoint;
pub use entry::wrong_part_of_entry;
pub use entry_points::{Accepted, AcceptedHost};
pub use options::{CleanOptions, FindOptions, Notations, OptionError, Options, Schemeless};
pub(crate) use param_list::ParamList;
pub use published_list::{ListUse, PublishedList};
pub(crate) use typed::is_invisible;

/// Options that go together, and what the fast path may decide under them.
#[derive(Clone, Debug)]
pub struct Policy {
    options: Options,
    shortcuts: Shortcuts,
}

/// The default rule.
pub static DEFAULT: Policy = Policy { options: Options::DEFAULT, shortcuts: Shortcuts::ALL };

impl Policy {
    /// Fails if two options contradict each other.
    pub fn new(options: Options) -> Result<Self, OptionError> {
        let mut policy = Self { options, shortcuts: Shortcuts::ALL };
        policy.change(|_| Ok(()))?;
        Ok(policy)
    }

    /// Edits the options. After a conflict, the policy must not be used.
    pub(crate) fn change(
        &mut self,
        edit: impl FnOnce(&mut Options) -> Result<(), OptionError>,
    ) -> Result<(), OptionError> {
        edit(&mut self.options)?;
        if self.options.base.is_some() && self.options.default_scheme.is_some() {
            return Err(OptionError::Conflict(["base", "defaultScheme"]));
        }
        self.shortcuts = Shortcuts::of(&self.options);
        // A relative link has its base's host, so it cannot pass by a shortcut if the base is refused.
        if self.shortcuts.allow(Shortcuts::RELATIVE_LINK)
            && let Some(base) = &self.options.base
            && !self.test(&base.href[..])
        {
            self.shortcuts = self.shortcuts.without(Shortcuts::RELATIVE_LINK);
        }
        Ok(())
    }

    /// What it was made from.
    #[inline(always)]
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// The general path. Hands an accepted URL to `then`. The checks come in the order of their refusals.
    pub fn judge<T>(&self, text: &[u8], then: impl FnOnce(&Url) -> T) -> Result<T, Refusal> {
        // `judge_with_path` takes a `dyn FnMut`, so that the large function is compiled only once.
        let mut then = Some(then);
        let mut result = None;
        self.judge_with_path(text, None, &mut |url| {
            if let Some(then) = then.take() {
                result = Some(then(url));
            }
        })?;
        Ok(result.expect("an accepted URL is handed on"))
    }

    /// If `path` is given, it is judged in place of the URL's own. The guard needs that: it gets a request's path apart
    /// from its host, and a new connection has no path yet.
    #[inline(never)]
    fn judge_with_path(
        &self,
        text: &[u8],
        path: Option<Path>,
        then: &mut dyn FnMut(&Url),
    ) -> Result<(), Refusal> {
        let written = self.trim(text)?;
        let cleaned = input::clean(written);
        let (scheme, rest) = self.split_scheme(&cleaned)?;
        // A scheme that `schemes` lacks cannot be refused yet, as `trustHosts: ['http://billing']` may allow it for
        // this host. But if the URL does not parse, the scheme's refusal comes first.
        let scheme_verdict = self.check_scheme(scheme);
        let url = Url::parse_after_scheme(scheme, rest, self.options.base.as_deref(), self.host_limit())
            .or_else(|refusal| scheme_verdict.and(Err(refusal)))?;
        let mut own_tail = Buffer::new();
        let path = match path {
            Some(path) => path,
            None if self.options.has_paths() => {
                tail::serialize(url.tail, url.base, &mut own_tail);
                Path::Is(tail::split(&own_tail).path)
            }
            None => Path::Unread,
        };
        let access = Access { scheme, port: url.port, path };
        let trust = self.trust(&url.host, &access);
        if trust < Some(Stated::SchemeAndPort) {
            scheme_verdict?;
        }
        if url.has_credentials() && !self.options.credentials {
            return Err(Refusal::Credentials);
        }
        if trust.is_none() {
            self.check_form(&url.host)?;
        }
        if self.options.strict {
            let had_scheme = rest.len() < cleaned.len();
            let slashes_optional = self.options.default_scheme.is_some() && !had_scheme;
            let was_cleaned = cleaned.len() < written.len();
            let is_strict = !was_cleaned && validation::is_valid(&url, rest, had_scheme, slashes_optional);
            require(is_strict, Refusal::NotStrict)?;
        }
        self.check_destination(&url.host, &access, trust)?;
        then(&url);
        Ok(())
    }

    /// A refusal's message, which names the scheme where only one is allowed.
    pub fn message(only_scheme: Option<Scheme>, refusal: Refusal) -> &'static str {
        match (refusal, only_scheme) {
            (Refusal::MissingScheme | Refusal::UnsupportedScheme, Some(Scheme::Http)) => {
                "The URL must start with http://."
            }
            (Refusal::MissingScheme | Refusal::UnsupportedScheme, Some(Scheme::Https)) => {
                "The URL must start with https://."
            }
            _ => refusal.message(),
        }
    }

    /// Reads a URL as [`Self::judge`] does, with this policy's base or default scheme, but judges nothing.
    pub(crate) fn parse<T>(&self, text: &[u8], then: impl FnOnce(&Url) -> T) -> Result<T, Refusal> {
        let cleaned = input::clean(self.trim(text)?);
        let (scheme, rest) = self.split_scheme(&cleaned)?;
        Url::parse_after_scheme(scheme, rest, self.options.base.as_deref(), self.host_limit())
            .map(|url| then(&url))
    }

    /// The input that is to be parsed, if it is not too long.
    fn trim<'a>(&self, text: &'a [u8]) -> Result<&'a [u8], Refusal> {
        require(!input::is_too_long(text), Refusal::TooLong)?;
        Ok(if self.options.default_scheme.is_some() { typed::trim(text) } else { text })
    }

    /// Whether a bare host has a form that this policy takes.
    pub fn takes_host(&self, text: &[u8]) -> bool {
        Host::parse_within(text, self.host_limit()).and_then(|host| self.check_form(&host)).is_ok()
    }

    /// The scheme, which may be the base's or the default, and the text that follows it.
    fn split_scheme<'a>(&self, text: &'a [u8]) -> Result<(Scheme, &'a [u8]), Refusal> {
        match scheme::resolve(text, self.options.base.as_ref().map(|base| base.scheme)) {
            // The Standard reads `example.com:8080` as having the scheme `example.com`.
            Err(Refusal::UnsupportedScheme)
                if self.options.base.is_none() && typed::is_host_and_port(text) => {}
            Err(Refusal::MissingScheme) => {}
            resolved => return resolved,
        }
        match self.options.default_scheme {
            Some(scheme) if typed::starts_with_host(text) => Ok((scheme, text)),
            _ => Err(Refusal::MissingScheme),
        }
    }

    #[inline(always)]
    fn check_scheme(&self, scheme: Scheme) -> Result<(), Refusal> {
        require(self.options.only_scheme.is_none_or(|only| only == scheme), Refusal::UnsupportedScheme)
    }

    /// A name that is too long for the DNS can still pass under `hosts: 'any'`, or under an entry of `trustHosts` such
    /// as `*.example.com`.
    fn host_limit(&self) -> HostLimit {
        let trusts_subdomains =
            self.options.trust_hosts.as_ref().is_some_and(|list| list.covers_subdomains());
        if self.options.any_host || trusts_subdomains { HostLimit::Widest } else { HostLimit::Dns }
    }

    fn check_form(&self, host: &Host) -> Result<(), Refusal> {
        match host {
            Host::Domain(domain) if !self.options.any_host => {
                labels::check(domain, |label| self.knows_tld(label))
            }
            _ => Ok(()),
        }
    }

    /// The scheme of a link that was written without one.
    pub(crate) fn default_scheme(&self) -> Scheme {
        self.options.default_scheme.unwrap_or(Scheme::Https)
    }

    /// Whether a lower-case label is one of IANA's TLDs or of `extraTlds`.
    pub(crate) fn knows_tld(&self, label: &[u8]) -> bool {
        tld::contains(label)
            || self.options.extra_tlds.as_ref().is_some_and(|tlds| tlds.has(label, Covers::ITSELF))
    }

    /// Whether the finder may pass over a name because its last label is no TLD of IANA's.
    #[inline(always)]
    pub(crate) fn may_filter_by_iana_tlds(&self) -> bool {
        self.shortcuts.allow(Shortcuts::IANA_TLD_FILTER)
    }

    /// [`Self::knows_tld`] for a label as [`tld::contains_short`] takes it.
    #[inline]
    pub(crate) fn knows_short_tld(&self, label: u64) -> bool {
        let is_in = |tlds: &NameSet| tld::with_unpacked(label, |label| tlds.has(label, Covers::ITSELF));
        tld::contains_short(label) || self.options.extra_tlds.as_deref().is_some_and(is_in)
    }
}

#[inline(always)]
fn require(holds: bool, refusal: Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(refusal) }
}
