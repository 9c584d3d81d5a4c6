//! The verdict on one URL, with each form of it that the flags ask for, such as `--clean` or `--key`. The forms are
//! made from the `href` that was judged.

use std::net::IpAddr;
use std::ops::Range;
use std::rc::Rc;

use crate::json::Json;
use crate::settings::{Format, Settings};
use is_url_http_core::address::Scope;
use is_url_http_core::display::display_href;
use is_url_http_core::fast::Source;
use is_url_http_core::policy::Policy;
use is_url_http_core::site::SuffixList;
use is_url_http_core::url::Scheme;
use is_url_http_core::url::href::HrefParts;
use is_url_http_core::{Buffer, Refusal, Reply, clean};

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
    #[inline(never)]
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
        if accepted.href == Reply::SameAsInput && href.is_empty() {
            href.extend_from_slice(text);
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

    /// Adds the fields that `checkUrl` gives for an accepted URL.
    pub(crate) fn write_details(&self, json: &mut Json) {
        json.text("href", &self.href).text("hostname", self.host()).number("port", self.port.into());
        let Some(address) = self.address else {
            json.text("kind", b"domain");
            return;
        };
        let kind = if address.is_ipv4() { b"ipv4" } else { b"ipv6" };
        json.text("kind", kind).text("scope", Scope::of(address).name().as_bytes());
    }

    /// Adds a field for each form that was asked for.
    pub(crate) fn write_forms(&self, settings: &Settings, json: &mut Json) {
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

    /// What [`Policy::explain`] had to say of a URL that was refused, with the name that `checkUrl` gives it.
    pub(crate) fn explanation(&self, refusal: Refusal) -> Option<(&'static str, &[u8])> {
        let name = match refusal {
            Refusal::HostBlocked => "entry",
            Refusal::LookalikeHost => "imitates",
            _ => "suggestion",
        };
        (!self.explanation.is_empty()).then_some((name, &self.explanation))
    }
}
