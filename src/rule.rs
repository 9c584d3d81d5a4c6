//! The default rule: the one verdict that every function gives.

use crate::fast::{Scan, Window};
use crate::host::{Host, labels};
use crate::url::{Url, input};
use crate::{Buffer, Refusal, tld};

/// The verdict, if the start of the input settles it.
#[inline(always)]
pub fn test_window(window: &Window) -> Option<bool> {
    match window.scan() {
        Scan::Plain(_) => Some(true),
        Scan::NotHttp => Some(false),
        Scan::Undecided => None,
    }
}

pub fn normalize(input: &[u8], href: &mut Buffer) -> bool {
    let window = Window::of_utf8(input);
    match window.scan() {
        Scan::Plain(plain)
            if !input::is_too_long(input) && plain.serialize(&window, input, href).is_some() =>
        {
            true
        }
        Scan::NotHttp => false,
        _ => judge(input, |url| url.serialize(href)).is_ok(),
    }
}

/// The general path. Hands an accepted URL to `then`.
pub fn judge<T>(input: &[u8], then: impl FnOnce(&Url) -> T) -> Result<T, Refusal> {
    if input::is_too_long(input) {
        return Err(Refusal::TooLong);
    }
    let cleaned = input::clean(input);
    let url = Url::parse(&cleaned, None)?;
    if url.has_credentials() {
        return Err(Refusal::Credentials);
    }
    check_host(&url.host)?;
    Ok(then(&url))
}

pub fn is_public_hostname(input: &[u8]) -> bool {
    Host::parse(input).and_then(|host| check_host(&host)).is_ok()
}

fn check_host(host: &Host) -> Result<(), Refusal> {
    match host {
        Host::Domain(domain) => labels::check(domain, tld::contains),
        Host::Ipv4(_) | Host::Ipv6(_) => Ok(()),
    }
}
