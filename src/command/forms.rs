//! The verdict on one URL, with each form of it that the flags ask for. The forms come from the `href` that was judged.

use std::net::IpAddr;

use super::settings::Settings;
use crate::address::Scope;
use crate::display::display_href;
use crate::fast::Source;
use crate::json::Json;
use crate::policy::Policy;
use crate::url::href::HrefParts;
use crate::{Buffer, Refusal, Reply, clean};

/// The codes are fixed, so this is told as `INVALID_HOST`, whose own message would mislead.
const TARGET_IN_DOUBT: &str = "It is not clear where this redirect link leads.";

/// Those of the last URL. A form that was not asked for is empty.
#[derive(Default)]
pub(super) struct Forms {
    href: Buffer,
    port: u16,
    address: Option<IpAddr>,
    clean: Buffer,
    key: Buffer,
    display: Buffer,
    explanation: Buffer,
    is_target_in_doubt: bool,
}

impl Forms {
    /// With `unwrap`, the verdict on a redirect link is that on its target.
    #[inline(never)]
    pub(super) fn judge(&mut self, policy: &Policy, settings: &Settings, text: &[u8]) -> Result<(), Refusal> {
        let Self { href, port, address, clean, key, display, explanation, is_target_in_doubt } = self;
        for form in [&mut *href, clean, key, display, explanation] {
            form.clear();
        }
        let target = clean::text_to_judge(policy, text);
        *is_target_in_doubt = target.is_err();
        let target = target.or(Err(Refusal::InvalidHost))?;
        let accepted = policy.check(&target[..], href).inspect_err(|&refusal| {
            if settings.explains && policy.explain(&target, &target.window(), refusal, explanation).is_none()
            {
                explanation.clear();
            }
        })?;
        (*port, *address) = (accepted.port, accepted.address);
        if accepted.href == Reply::SameAsInput && href.is_empty() {
            href.extend_from_slice(&target);
        }
        if settings.clean && clean::clean_href(policy, href, clean) == Reply::SameAsInput {
            clean.extend_from_slice(href);
        }
        if settings.key || settings.unique && !settings.host {
            // A key that is too long to pass again can still be compared.
            clean::key_of_href(policy, href, key)
                .or_else(|refusal| if settings.key { Err(refusal) } else { Ok(()) })?;
        }
        if settings.display {
            let cleaned = if settings.key { key } else { clean };
            display_href(
                if cleaned.is_empty() || settings.host && settings.prints { href } else { cleaned },
                display,
            );
        }
        Ok(())
    }

    /// What is printed for an accepted URL, under settings that rewrite it.
    pub(super) fn shown(&self, settings: &Settings) -> &[u8] {
        match settings {
            Settings { host: true, display: true, .. } => HrefParts::of(&self.display).host,
            Settings { host: true, .. } => self.host(),
            Settings { display: true, .. } => &self.display,
            Settings { key: true, .. } => &self.key,
            Settings { clean: true, .. } => &self.clean,
            _ => &self.href,
        }
    }

    pub(super) fn host(&self) -> &[u8] {
        HrefParts::of(&self.href).host
    }

    /// What `--unique` compares.
    pub(super) fn identity(&self, settings: &Settings) -> &[u8] {
        if settings.host { self.host() } else { &self.key }
    }

    /// Adds the fields that `checkUrl` gives for an accepted URL.
    pub(super) fn write_details(&self, json: &mut Json) {
        json.text("href", &self.href).text("hostname", self.host()).value("port", self.port);
        match self.address {
            None => json.text("kind", b"domain"),
            Some(address) => json
                .text("kind", if address.is_ipv4() { b"ipv4" } else { b"ipv6" })
                .text("scope", Scope::of(address).name().as_bytes()),
        };
    }

    /// Adds a field for each form that was asked for.
    pub(super) fn write_forms(&self, settings: &Settings, json: &mut Json) {
        let forms = [
            ("clean", settings.clean, &self.clean),
            ("key", settings.key, &self.key),
            ("display", settings.display, &self.display),
        ];
        for (name, _, form) in forms.into_iter().filter(|&(_, is_asked, _)| is_asked) {
            json.text(name, form);
        }
        if settings.host {
            json.text("host", self.host());
        }
    }

    /// Why the last URL was refused.
    pub(super) fn message(&self, policy: &Policy, refusal: Refusal) -> &'static str {
        match refusal {
            Refusal::InvalidHost if self.is_target_in_doubt => TARGET_IN_DOUBT,
            _ => Policy::message(policy.options().only_scheme, refusal),
        }
    }

    /// Adds the likely repair of a URL that was refused, or the name that it imitates.
    pub(super) fn write_explanation(&self, refusal: Refusal, json: &mut Json) {
        if !self.explanation.is_empty() {
            json.text(
                if refusal == Refusal::LookalikeHost { "imitates" } else { "suggestion" },
                &self.explanation,
            );
        }
    }
}
