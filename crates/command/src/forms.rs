//! The verdict on one URL, with each form of it that the flags ask for, such as `--clean` or `--key`. The forms are
//! made from the `href` that was judged.

use std::net::IpAddr;
use std::ops::Range;
use std::rc::Rc;

use crate::settings::{Format, Settings};
use crate::terminal::Text;
use crate::trouble::Reason;
use is_url_http_core::address::Scope;
use is_url_http_core::display::display_href;
use is_url_http_core::fast::Source;
use is_url_http_core::policy::Policy;
use is_url_http_core::site::SuffixList;
use is_url_http_core::url::Scheme;
use is_url_http_core::url::href::HrefParts;
use is_url_http_core::{Buffer, Location, Refusal, clean};
use serde::ser::SerializeMap;

/// The forms of the URL that was judged last. A form that was not asked for is empty.
#[derive(Default)]
pub(crate) struct Forms {
    href: Buffer,
    /// The places of the host and the site in `href`.
    host: Range<usize>,
    site: Range<usize>,
    port: u16,
    address: Option<IpAddr>,
    clean: Buffer,
    key: Buffer,
    display: Buffer,
    explanation: Buffer,
    suffixes: Option<Rc<SuffixList>>,
}

impl Forms {
    /// `--site` needs `suffixes`.
    pub(crate) fn new(suffixes: Option<Rc<SuffixList>>) -> Self {
        Self { suffixes, ..Self::default() }
    }

    /// Judges `text` and fills in its forms. With `unwrap`, those of `--clean` and `--key` are a redirect link's
    /// target's, and so are any others beside them.
    pub(crate) fn judge(&mut self, policy: &Policy, settings: &Settings, text: &[u8]) -> Result<(), Refusal> {
        let Self { href, host, site, port, address, clean, key, display, explanation, suffixes } = self;
        for form in [&mut *href, clean, key, display, explanation] {
            form.clear();
        }
        let is_unwrapped = policy.options().unwrap && (settings.clean || settings.key);
        let verdict =
            if is_unwrapped { policy.check_unwrapped(text, href) } else { policy.check(text, href) };
        let accepted = match verdict {
            Ok(accepted) => accepted,
            Err(refusal) => {
                if settings.explains() {
                    let explained = policy.explain(text, &text.window(), refusal, explanation);
                    if explained.is_none() {
                        explanation.clear();
                    }
                }
                return Err(refusal);
            }
        };
        *host = accepted.host;
        *port = accepted.port;
        *address = accepted.address;
        if accepted.href == Location::Input && href.is_empty() {
            href.extend_from_slice(text);
        }
        if settings.site {
            let suffixes = suffixes.as_ref().expect("lib/command/run.js has passed the list");
            let in_host = suffixes.site_in(&href[host.clone()], address.is_some());
            *site = host.start + in_host.start..host.start + in_host.end;
        }
        if settings.clean {
            let location = clean::clean_href(policy, href, clean);
            if location == Location::Input {
                clean.extend_from_slice(href);
            }
        }
        let compares_keys = settings.unique && !settings.wants_host();
        if settings.key || compares_keys {
            // `--unique` compares the targets of redirect links, even where it prints the links.
            let mut target = Buffer::new();
            if policy.options().unwrap && !is_unwrapped {
                policy.check_unwrapped(text, &mut target)?;
            }
            let within_limit =
                clean::key_of_href(policy, if target.is_empty() { href } else { &target }, key);
            // `--key` refuses a key over the length limit, as it would not be accepted as a URL. `--unique` only
            // compares keys, so any length will do.
            if settings.key {
                within_limit?;
            }
        }
        if settings.display {
            let cleaned = if settings.key { key } else { clean };
            // A printed host is cut out of the displayed form, and must keep the `www.` that a key drops.
            let prints_host = settings.host && settings.format == Format::Text;
            let source = if cleaned.is_empty() || prints_host { href } else { cleaned };
            display_href(source, display);
        }
        Ok(())
    }

    /// What is printed for an accepted URL, under settings that rewrite it.
    pub(crate) fn shown(&self, settings: &Settings) -> &[u8] {
        match settings {
            Settings { site: true, .. } => self.site(),
            Settings { host: true, display: true, .. } => HrefParts::of(&self.display).host,
            Settings { host: true, .. } => self.host(),
            Settings { display: true, .. } => &self.display,
            Settings { key: true, .. } => &self.key,
            Settings { clean: true, .. } => &self.clean,
            _ => &self.href,
        }
    }

    pub(crate) fn host(&self) -> &[u8] {
        &self.href[self.host.clone()]
    }

    pub(crate) fn has_credentials(&self) -> bool {
        self.href[..self.host.start].ends_with(b"@")
    }

    fn site(&self) -> &[u8] {
        &self.href[self.site.clone()]
    }

    /// What `--unique` compares.
    pub(crate) fn identity(&self, settings: &Settings) -> &[u8] {
        match settings {
            Settings { site: true, .. } => self.site(),
            Settings { host: true, .. } => self.host(),
            // Every key starts with `https://`, so that need not be stored.
            _ => &self.key[Scheme::Https.host_start()..],
        }
    }

    /// Adds the members that `checkUrl` gives for an accepted URL.
    pub(crate) fn add_details<M: SerializeMap>(&self, json: &mut M) -> Result<(), M::Error> {
        json.serialize_entry("href", &Text(&self.href))?;
        json.serialize_entry("hostname", &Text(self.host()))?;
        json.serialize_entry("port", &self.port)?;
        let Some(address) = self.address else { return json.serialize_entry("kind", "domain") };
        json.serialize_entry("kind", if address.is_ipv4() { "ipv4" } else { "ipv6" })?;
        json.serialize_entry("scope", Scope::of(address).name())
    }

    /// Adds a member for each form that was asked for.
    pub(crate) fn add_forms<M: SerializeMap>(
        &self,
        settings: &Settings,
        json: &mut M,
    ) -> Result<(), M::Error> {
        let forms = [
            ("clean", settings.clean, &self.clean[..]),
            ("key", settings.key, &self.key),
            ("display", settings.display, &self.display),
            ("host", settings.host, self.host()),
            ("site", settings.site, self.site()),
        ];
        for (name, is_asked_for, form) in forms {
            if is_asked_for {
                json.serialize_entry(name, &Text(form))?;
            }
        }
        Ok(())
    }

    /// What [`Policy::explain`] had to say of a URL that was refused, with the name that `checkUrl` gives it.
    pub(crate) fn explanation(&self, reason: Reason) -> Option<(&'static str, &[u8])> {
        let name = match reason {
            // These may not have come to the policy, and the explanation is then an earlier URL's.
            Reason::Policy(Refusal::Empty | Refusal::TooLong) | Reason::NotAsked | Reason::Trouble(_) => {
                return None;
            }
            Reason::Policy(Refusal::HostBlocked) => "entry",
            Reason::Policy(Refusal::LookalikeHost) => "imitates",
            Reason::Policy(_) => "suggestion",
        };
        (!self.explanation.is_empty()).then_some((name, &self.explanation))
    }
}
