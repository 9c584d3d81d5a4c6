//! The default rule: the one verdict that every function gives.

use crate::fast::{Href, Scan, Source, Window};
use crate::host::{Host, labels};
use crate::url::{Url, input};
use crate::{Buffer, Refusal, tld};

#[inline(always)]
pub fn test(source: &(impl Source + ?Sized)) -> bool {
    let window = source.window();
    match window.scan() {
        Scan::Plain(_) => true,
        Scan::NotHttp => false,
        Scan::Undecided => test_whole(source, &window),
    }
}

#[inline(never)]
fn test_whole(source: &(impl Source + ?Sized), window: &Window) -> bool {
    source.with_text(window, |text| judge(text, |_| ()).is_ok())
}

#[inline(always)]
pub fn normalize(source: &(impl Source + ?Sized), out: &mut Buffer) -> Option<Href> {
    let window = source.window();
    let plain = match window.scan() {
        Scan::Plain(plain) => Some(plain),
        Scan::NotHttp => return None,
        Scan::Undecided => None,
    };
    source.with_text(&window, |text| {
        plain.and_then(|plain| plain.serialize(&window, text, out)).or_else(|| {
            judge(text, |url| url.serialize(out)).ok()?;
            Some(if out[..] == *text { Href::SameAsInput } else { Href::Written })
        })
    })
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
