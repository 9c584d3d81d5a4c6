//! Repairs the common slips in a typed URL.

use super::{Policy, typed};
use crate::byte_set::ByteSet;
use crate::url::{Authority, SLASHES, Scheme, input, scheme};
use crate::{Buffer, Refusal};

/// The TLDs so common that a near miss was surely meant as one of them.
const COMMON_TLDS: [&[u8]; 5] = [b"com", b"org", b"net", b"edu", b"gov"];
const KEYBOARD_ROWS: [&[u8]; 3] = [b"qwertyuiop", b"asdfghjkl", b"zxcvbnm"];

impl Policy {
    /// Writes the `href` of the one likely repair of refused input, if there is one and it passes.
    pub fn suggest(&self, text: &[u8], refusal: Refusal, out: &mut Buffer) -> Option<()> {
        // The later refusals, such as a blocked host, are of a URL with no slip in it.
        if refusal == Refusal::TooLong || refusal as u8 > Refusal::NotStrict as u8 {
            return None;
        }
        let cleaned = input::clean(typed::trim(text));
        let (scheme, rest) = self.repair_scheme(&cleaned)?;
        let authority = Authority::split(rest);
        // An e-mail address is no slip, and a suggestion is shown, so it must hold no password.
        if authority.userinfo.is_some() {
            return None;
        }
        let host = self.repair_host(authority.host)?;
        let repaired = [scheme.prefix(), &host, &rest[authority.host.len()..]].concat();
        self.judge(&repaired, |url| url.serialize(out)).ok()?;
        self.judge(out, |_| ()).ok()
    }

    /// The scheme that was meant, and the text from the host on.
    fn repair_scheme<'a>(&self, text: &'a [u8]) -> Option<(Scheme, &'a [u8])> {
        // In `http://https://example.com`, the first was in the field and the second came with the pasted URL.
        let last = std::iter::successors(split_near_scheme(text), |(_, rest)| split_near_scheme(rest)).last();
        match last {
            Some((Scheme::Http, rest)) => Some((self.options.only_scheme.unwrap_or(Scheme::Http), rest)),
            Some(found) => Some(found),
            None if scheme::split(text).is_some() && !typed::is_host_and_port(text) => None,
            // Under a base, `notes.md` is a relative link and not a host that lacks its scheme.
            None if self.options.base.is_some() && !text.starts_with(b"//") => None,
            None => {
                let text = text.strip_prefix(b":").unwrap_or(text);
                let scheme = self.options.only_scheme.unwrap_or(self.default_scheme());
                typed::starts_with_host(text).then(|| (scheme, SLASHES.split_after_run(text).1))
            }
        }
    }

    fn repair_host(&self, written: &[u8]) -> Option<Vec<u8>> {
        let lowered = written.to_ascii_lowercase();
        let is_name = |part: &&[u8]| part.contains(&b'.');
        let mut names = lowered.split(|&byte| byte == b',').filter(is_name);
        // `a.com,b.com` is a list.
        if names.next().is_some_and(|first| self.takes_host(first)) && names.next().is_some() {
            return None;
        }
        let mut labels: Vec<&[u8]> =
            lowered.split(|byte| b".,".contains(byte)).filter(|label| !label.is_empty()).collect();
        if let [_, .., last] = &mut labels[..]
            && !self.options.any_host
            && !self.knows_tld(last)
        {
            let mut meant =
                COMMON_TLDS.into_iter().filter(|tld| is_one_slip_from(last, tld, are_neighbouring_keys));
            if let (Some(tld), None) = (meant.next(), meant.next()) {
                *last = tld;
            }
        }
        let host = labels.join(&b'.');
        // Else `1,000` would become an address.
        typed::starts_with_host(&host).then_some(host)
    }
}

/// Splits off something like `https://`: a near spelling, then punctuation that holds a slash or a colon.
fn split_near_scheme(text: &[u8]) -> Option<(Scheme, &[u8])> {
    let (name, rest) = ByteSet::ALPHANUMERIC.split_after_run(text);
    let (separator, rest) = const { &SLASHES.with(b":; ") }.split_after_run(rest);
    if !separator.iter().any(|byte| b":/\\".contains(byte)) {
        return None;
    }
    let name = name.to_ascii_lowercase();
    let is_near =
        |scheme: &Scheme| name == scheme.name() || is_one_slip_from(&name, scheme.name(), |_, _| true);
    let likelier_first =
        if name.contains(&b's') { [Scheme::Https, Scheme::Http] } else { [Scheme::Http, Scheme::Https] };
    Some((likelier_first.into_iter().find(is_near)?, rest))
}

/// Whether one letter was added, left out, swapped with the next, or replaced by one that `is_confused` with it.
fn is_one_slip_from(typed: &[u8], meant: &[u8], is_confused: fn(u8, u8) -> bool) -> bool {
    let same = typed.iter().zip(meant).take_while(|(a, b)| a == b).count();
    match (&typed[same..], &meant[same..]) {
        ([_, rest @ ..], whole) | (whole, [_, rest @ ..]) if rest == whole => true,
        ([a, b, rest @ ..], [c, d, others @ ..]) if (a, b, rest) == (d, c, others) => true,
        ([a, rest @ ..], [b, others @ ..]) => rest == others && is_confused(*a, *b),
        _ => false,
    }
}

fn are_neighbouring_keys(a: u8, b: u8) -> bool {
    KEYBOARD_ROWS.iter().flat_map(|row| row.windows(2)).any(|pair| pair == [a, b] || pair == [b, a])
}
