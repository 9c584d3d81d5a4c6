//! A compiled set of options, and the one verdict that every function gives under it.

mod blocked_path;
mod connection;
mod destination;
mod entry;
mod entry_points;
mod host_list;
mod host_set;
pub mod lists;
mod option_error;
mod options;
mod param_list;
mod path_set;
mod port_set;
mod protected_hosts;
mod published_list;
mod shortcuts;
mod suggest;
mod typed;
mod whole_input;
mod without_scheme;
mod wording;

use crate::host::{Host, HostLimit, labels};
use crate::name_set::{Covers, NameSet};
use crate::url::{Authority, SLASHES, Scheme, Url, input, scheme, tail, validation};
use crate::{Buffer, Refusal, tld};
use destination::key_of;
use host_list::{Access, Path, Stated};
use shortcuts::Shortcuts;

pub use connection::Endpoint;
pub use entry::{ListUse, wrong_part_of_entry};
pub use entry_points::{Accepted, AcceptedHost};
pub use option_error::{OptionError, Parsed, add_each};
pub use options::{CleanOptions, FindOptions, Notations, Options, Schemeless};
pub(crate) use param_list::{ParamHost, ParamList, SiteParamList};
pub use published_list::PublishedList;
pub use suggest::{COMMON_TLDS, KEYBOARD};
pub use typed::{NUMBER_SCHEMES, has_space_inside, is_invisible, is_odd_ipv4};
pub use wording::Wording;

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
    ///
    /// ```
    /// use is_url_http_core::{ListUse, OptionError, Options, Policy, lists};
    ///
    /// let block_hosts = Some(lists::hosts("example.org\nexample.net", ListUse::Block)?);
    /// let policy = Policy::new(Options { public_network: true, block_hosts, ..Options::DEFAULT })?;
    /// assert!(policy.test("https://example.com"));
    /// assert!(!policy.test("https://www.example.org") && !policy.test("http://localhost"));
    ///
    /// let error = lists::ports("443\nhttp").unwrap_err();
    /// assert_eq!(error.to_string(), "The entry at index 1 is malformed.");
    /// # Ok::<(), OptionError>(())
    /// ```
    pub fn new(options: Options) -> Result<Self, OptionError> {
        let mut policy = Self { options, shortcuts: Shortcuts::ALL };
        policy.settle()?;
        Ok(policy)
    }

    /// Edits the options. After a conflict, the policy must not be used.
    pub fn change(&mut self, edit: impl FnOnce(&mut Options)) -> Result<(), OptionError> {
        edit(&mut self.options);
        self.settle()
    }

    /// Checks that the options go together, and works out their shortcuts.
    fn settle(&mut self) -> Result<(), OptionError> {
        if self.options.base.is_some() && self.options.default_scheme.is_some() {
            return Err(OptionError::BaseWithDefaultScheme);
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
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// The general path. Hands an accepted URL to `then`.
    pub fn judge<T>(&self, text: &[u8], then: impl FnOnce(&Url) -> T) -> Result<T, Refusal> {
        if let Some(target) = self.last_target(text)? {
            self.judge_url(&target, |_| ())?;
        }
        self.with_rule_of_spaces(text, self.judge_url(text, then))
    }

    /// [`Self::judge`] without the rules of `whole_input.rs`. The checks come in the order of their refusals.
    fn judge_url<T>(&self, text: &[u8], then: impl FnOnce(&Url) -> T) -> Result<T, Refusal> {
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
        // A client's endpoint is not text that a person typed.
        let is_typed = self.options.default_scheme.is_some() && path.is_none();
        let url = match Url::parse_after_scheme(scheme, rest, self.options.base.as_deref(), self.host_limit())
        {
            Ok(Url { host: Host::Ipv4(_), .. }) | Err(Refusal::InvalidPort)
                if is_typed && typed::is_odd_ipv4(Authority::split(SLASHES.split_after_run(rest).1).host) =>
            {
                Err(Refusal::InvalidIpv4)
            }
            parsed => parsed,
        };
        let url = url.or_else(|refusal| scheme_verdict.and(Err(refusal)))?;
        let mut own_tail = Buffer::new();
        let path = path.unwrap_or_else(|| self.path_of(&url, &mut own_tail));
        let access = Access { scheme, port: url.port, path };
        let trust = self.trust(&url.host, &access);
        if trust < Some(Stated::SchemeAndPort) {
            scheme_verdict?;
        }
        self.check_not_blocked(key_of(&url.host), &access)?;
        let had_scheme = rest.len() < cleaned.len();
        if url.has_credentials() {
            require(!is_typed || had_scheme || !typed::is_email_address(rest), Refusal::EmailAddress)?;
            require(self.options.credentials, Refusal::Credentials)?;
        }
        if trust.is_none() {
            self.check_form(&url.host, is_typed)?;
        }
        if self.options.strict {
            let slashes_optional = self.options.default_scheme.is_some() && !had_scheme;
            let was_cleaned = cleaned.len() < written.len();
            let is_strict = !was_cleaned && validation::is_valid(&url, rest, had_scheme, slashes_optional);
            require(is_strict, Refusal::NotStrict)?;
        }
        self.check_destination(&url.host, &access, trust)?;
        then(&url);
        Ok(())
    }

    /// The URL's path as its `href` has it, if some entry needs it. `room` must be empty.
    fn path_of<'a>(&self, url: &Url, room: &'a mut Buffer) -> Path<'a> {
        if !self.options.has_paths() {
            return Path::Unread;
        }
        tail::serialize(url.tail, url.base, room);
        Path::Is(tail::split(room).path)
    }

    /// Reads a URL as [`Self::judge`] does, with this policy's base or default scheme, but judges nothing.
    pub fn parse<T>(&self, text: &[u8], then: impl FnOnce(&Url) -> T) -> Result<T, Refusal> {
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

    fn check_form(&self, host: &Host, is_typed: bool) -> Result<(), Refusal> {
        match host {
            Host::Domain(domain) if !self.options.any_host => {
                let lacks_tld = is_typed && typed::is_www_and_one_word(domain.name());
                labels::check(domain, |label| !lacks_tld && self.knows_tld(label))
            }
            _ => Ok(()),
        }
    }

    /// Whether a lower-case label is one of IANA's TLDs or of `extraTlds`.
    pub(crate) fn knows_tld(&self, label: &[u8]) -> bool {
        tld::contains(label)
            || self.options.extra_tlds.as_ref().is_some_and(|tlds| tlds.has(label, Covers::ITSELF))
    }

    /// Whether the finder may pass over a name because its last label is no TLD of IANA's.
    pub(crate) fn may_filter_by_iana_tlds(&self) -> bool {
        self.shortcuts.allow(Shortcuts::IANA_TLD_FILTER)
    }

    /// [`Self::knows_tld`] for a label as [`tld::contains_short`] takes it.
    pub(crate) fn knows_short_tld(&self, label: u64) -> bool {
        let is_in = |tlds: &NameSet| tld::with_unpacked(label, |label| tlds.has(label, Covers::ITSELF));
        tld::contains_short(label) || self.options.extra_tlds.as_deref().is_some_and(is_in)
    }
}

fn require(holds: bool, refusal: Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(refusal) }
}
