//! The verdict on one URL, with each form of it that the flags ask for, such as `--clean` or `--key`. The forms are
//! made from the `href` that was judged.

use std::net::IpAddr;
use std::ops::Range;
use std::rc::Rc;

use super::settings::{Format, Settings};
use crate::address::Scope;
use crate::display::display_href;
use crate::fast::Source;
use crate::json::Json;
use crate::policy::Policy;
use crate::site::SuffixList;
use crate::url::Scheme;
use crate::url::href::HrefParts;
use crate::{Buffer, Refusal, Reply, clean};

/// The message for a redirect link whose target `--unwrap` cannot be sure of. The list of refusal codes is fixed, so
/// such a link is reported as `INVALID_HOST`, but the usual message for that code would mislead.
const TARGET_IN_DOUBT: &str = "It is not clear where this redirect link leads.";

/// The forms of the URL that was judged last. A form that was not asked for is empty.
#[derive(Default)]
pub(super) struct Forms {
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
    is_target_in_doubt: bool,
    suffixes: Option<Rc<SuffixList>>,
}

impl Forms {
    /// `--site` needs `suffixes`.
    pub(super) fn new(suffixes: Option<Rc<SuffixList>>) -> Self {
        Self { suffixes, ..Self::default() }
    }

    /// Judges `text` and fills in its forms. With `unwrap`, a redirect link gets the verdict of its target.
    #[inline(never)]
    pub(super) fn judge(&mut self, policy: &Policy, settings: &Settings, text: &[u8]) -> Result<(), Refusal> {
        let Self {
            href,
            host,
            site,
            port,
            address,
            clean,
            key,
            display,
            explanation,
            is_target_in_doubt,
            suffixes,
        } = self;
        for form in [&mut *href, clean, key, display, explanation] {
            form.clear();
        }
        let target = clean::text_to_judge(policy, text);
        *is_target_in_doubt = target.is_err();
        let target = target.or(Err(Refusal::InvalidHost))?;
        let accepted = match policy.check(&target[..], href) {
            Ok(accepted) => accepted,
            Err(refusal) => {
                if settings.explains() {
                    let explained = policy.explain(&target, &target.window(), refusal, explanation);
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
        if accepted.href == Reply::SameAsInput && href.is_empty() {
            href.extend_from_slice(&target);
        }
        if settings.site {
            let suffixes = suffixes.as_ref().expect("lib/command/run.js has passed the list");
            let in_host = suffixes.site_in(&href[host.clone()], address.is_some());
            *site = host.start + in_host.start..host.start + in_host.end;
        }
        if settings.clean {
            let reply = clean::clean_href(policy, href, clean);
            if reply == Reply::SameAsInput {
                clean.extend_from_slice(href);
            }
        }
        let compares_keys = settings.unique && !settings.wants_host();
        if settings.key || compares_keys {
            let within_limit = clean::key_of_href(policy, href, key);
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
    pub(super) fn shown(&self, settings: &Settings) -> &[u8] {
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

    pub(super) fn host(&self) -> &[u8] {
        &self.href[self.host.clone()]
    }

    fn site(&self) -> &[u8] {
        &self.href[self.site.clone()]
    }

    /// What `--unique` compares.
    pub(super) fn identity(&self, settings: &Settings) -> &[u8] {
        match settings {
            Settings { site: true, .. } => self.site(),
            Settings { host: true, .. } => self.host(),
            // Every key starts with `https://`, so that need not be stored.
            _ => &self.key[Scheme::Https.host_start()..],
        }
    }

    /// Adds the fields that `checkUrl` gives for an accepted URL.
    pub(super) fn write_details(&self, json: &mut Json) {
        json.text("href", &self.href).text("hostname", self.host()).number("port", self.port.into());
        let Some(address) = self.address else {
            json.text("kind", b"domain");
            return;
        };
        let kind = if address.is_ipv4() { b"ipv4" } else { b"ipv6" };
        json.text("kind", kind).text("scope", Scope::of(address).name().as_bytes());
    }

    /// Adds a field for each form that was asked for.
    pub(super) fn write_forms(&self, settings: &Settings, json: &mut Json) {
        let forms = [
            ("clean", settings.clean, &self.clean[..]),
            ("key", settings.key, &self.key),
            ("display", settings.display, &self.display),
            ("host", settings.host, self.host()),
            ("site", settings.site, self.site()),
        ];
        for (name, is_asked_for, form) in forms {
            if is_asked_for {
                json.text(name, form);
            }
        }
    }

    /// Why the last URL was refused.
    pub(super) fn message(&self, policy: &Policy, refusal: Refusal) -> &'static str {
        match refusal {
            Refusal::InvalidHost if self.is_target_in_doubt => TARGET_IN_DOUBT,
            _ => Policy::message(policy.options().only_scheme, refusal),
        }
    }

    /// What [`Policy::explain`] had to say of a URL that was refused, with the name that `checkUrl` gives it.
    pub(super) fn explanation(&self, refusal: Refusal) -> Option<(&'static str, &[u8])> {
        let name = match refusal {
            Refusal::HostBlocked => "entry",
            Refusal::LookalikeHost => "imitates",
            _ => "suggestion",
        };
        (!self.explanation.is_empty()).then_some((name, &self.explanation))
    }
}
