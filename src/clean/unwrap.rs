//! Replaces a known redirect link with its target, which is in its query. Nothing is fetched.

use std::borrow::Cow;

use percent_encoding::percent_decode;

use super::pairs;
use super::table::{REDIRECTORS, Redirector};
use crate::policy::Policy;
use crate::url::href::Parts;
use crate::url::{input, scheme};
use crate::{Buffer, Refusal};

const MAX_DEPTH: usize = 5;

/// The last target of a redirect link, as text that has not been judged. For any other input, the input.
pub fn last_target<'a>(policy: &Policy, text: &'a [u8]) -> Result<Cow<'a, [u8]>, Refusal> {
    let mut current = Cow::Borrowed(text);
    let mut href = Buffer::new();
    for _ in 0..MAX_DEPTH {
        href.clear();
        // A link that is only passed through is not judged, so `allowHosts` need not list Google.
        if policy.parse(&current, |url| url.serialize(&mut href)).is_err() {
            break;
        }
        let Some(target) = target_of(Parts::of(&href))? else { break };
        // The policy's base is not where a redirect to `/path` leads.
        if policy.options().base.is_some() && !is_absolute(&target) {
            return Err(Refusal::MissingScheme);
        }
        current = Cow::Owned(target);
    }
    Ok(current)
}

fn is_absolute(text: &[u8]) -> bool {
    scheme::split(&input::clean(text)).is_some_and(|(_, rest)| rest.starts_with(b"//"))
}

fn target_of(link: Parts) -> Result<Option<Vec<u8>>, Refusal> {
    let Some(query) = link.query.get(1..).filter(|_| link.credentials.is_empty() && is_web_port(link.port))
    else {
        return Ok(None);
    };
    for name in REDIRECTORS
        .iter()
        .filter(|redirector| redirector.serves(link))
        .flat_map(|redirector| redirector.names)
    {
        let named = pairs::split(query).filter(|pair| *pair.name() == *name.as_bytes());
        let mut values = named.filter_map(|pair| pair.value()).filter(|value| !value.is_empty());
        if let Some(value) = values.next() {
            // Of `?u=a&u=b`, servers differ on which counts, so the host is in doubt.
            return if values.all(|other| other == value) {
                Ok(Some(percent_decode(value).collect()))
            } else {
                Err(Refusal::InvalidHost)
            };
        }
    }
    Ok(None)
}

/// `http://google.com:443` has the key `https://google.com`, and a link is unwrapped if its key would be.
fn is_web_port(port: &[u8]) -> bool {
    matches!(port, b"" | b":443")
}

impl Redirector {
    fn serves(&self, link: Parts) -> bool {
        let host = super::without_www(link.host);
        let is_host = |known: &&str| {
            if known.starts_with('.') { host.ends_with(known.as_bytes()) } else { host == known.as_bytes() }
        };
        let is_path =
            |known: &str| percent_decode(super::without_trailing_slashes(link.path)).eq(known.bytes());
        self.hosts.iter().any(is_host) && self.path.is_none_or(is_path)
    }
}
