//! Repairs the common slips in a typed URL.

use super::shortcuts::Shortcuts;
use super::{Policy, typed};
use crate::byte_set::ByteSet;
use crate::fast::{Source, Window};
use crate::host::{Host, MOST_BYTES_READ_WHOLE};
use crate::url::{Authority, SLASHES, Scheme, input, scheme};
use crate::{Buffer, Location, Refusal};

/// The TLDs so common that a near miss was surely meant as one of them.
pub const COMMON_TLDS: [&[u8]; 5] = [b"com", b"org", b"net", b"edu", b"gov"];
/// A keyboard's three rows of letters.
pub const KEYBOARD: &[u8] = b"qwertyuiop asdfghjkl zxcvbnm";

impl Policy {
    /// Writes what more there is to say of a refusal: the entry that blocks the host, the name that a look-alike
    /// imitates, or else a suggestion. If the refusal is that of a redirect link's target, so is all this.
    pub fn explain(&self, text: &[u8], window: &Window, refusal: Refusal, out: &mut Buffer) -> Option<()> {
        let target = self.last_target(text).ok()?.filter(|target| self.judge_url(target, |_| ()).is_err());
        // The `href` is there if the URL passed, and the input as a whole did not.
        out.clear();
        match target {
            Some(target) => self.explain_url(&target, &target.window(), refusal, out),
            None => self.explain_url(text, window, refusal, out),
        }
    }

    fn explain_url(&self, text: &[u8], window: &Window, refusal: Refusal, out: &mut Buffer) -> Option<()> {
        match refusal {
            Refusal::HostBlocked => self.write_entry_that_blocks(text, out),
            Refusal::LookalikeHost => self.imitated_by(text).map(|name| out.extend_from_slice(name)),
            // `https://example.con/a` needs only its last label repaired, unless it also has white space.
            Refusal::UnknownTld
                if self.shortcuts.allow(Shortcuts::TLD_REPAIR) && input::is_all_visible_ascii(text) =>
            {
                let Some(label) = window.last_label() else { return self.suggest(text, refusal, out) };
                let tld = tld_meant_by(&text[label.clone()])?;
                let mut repaired = Buffer::new();
                for part in [&text[..label.start], tld, &text[label.end..]] {
                    repaired.extend_from_slice(part);
                }
                self.offer(&repaired, out)
            }
            _ => self.suggest(text, refusal, out),
        }
    }

    /// Writes the `href` of the one likely repair of refused input, if there is one and it passes.
    pub fn suggest(&self, text: &[u8], refusal: Refusal, out: &mut Buffer) -> Option<()> {
        if refusal == Refusal::TooLong || refusal.is_about_destination() {
            return None;
        }
        let (scheme, rest) = self.repair_scheme(typed::trim(text))?;
        // `a.com/b c.com` is two words, and would become one URL. The slip in `https:// example.com` is not in `rest`.
        if typed::has_space_inside(rest) || rest.first().is_some_and(|&first| first <= b' ') {
            return None;
        }
        let authority = Authority::split(rest);
        // `me@example.com` is an e-mail address, not a mistyped URL. And a suggestion is shown to the user, so it must
        // not hold a password.
        if authority.userinfo.is_some() || authority.host.len() > MOST_BYTES_READ_WHOLE {
            return None;
        }
        let mut repaired = Buffer::new();
        repaired.extend_from_slice(scheme.prefix());
        self.repair_host(authority.host, &mut repaired)?;
        repaired.extend_from_slice(&rest[authority.host.len()..]);
        if repaired[..] == *text { None } else { self.offer(&repaired, out) }
    }

    /// Writes the `href` of a repair, if that passes.
    fn offer(&self, repaired: &[u8], out: &mut Buffer) -> Option<()> {
        if input::is_too_long(repaired) {
            return None;
        }
        let accepted = self.check_bytes(repaired, out)?;
        if accepted.href == Location::Input {
            out.clear();
            out.extend_from_slice(repaired);
            return Some(());
        }
        // The `href` is what the user will submit next, so it must pass too.
        (!input::is_too_long(out) && self.check_bytes(out, &mut Buffer::new()).is_some()).then_some(())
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
                let scheme =
                    self.options.only_scheme.or(self.options.default_scheme).unwrap_or(Scheme::Https);
                typed::starts_with_host(text).then(|| (scheme, SLASHES.split_after_run(text).1))
            }
        }
    }

    /// Appends the host that was meant: `Example,con.` becomes `example.com`.
    fn repair_host(&self, written: &[u8], out: &mut Buffer) -> Option<()> {
        let start = out.len();
        out.extend_from_slice(written);
        let host = &mut out[start..];
        // One dot takes the place of each run of dots and commas between labels.
        let mut length = 0;
        let mut last_label_start = 0;
        let mut previous = b'.';
        let mut has_comma = false;
        for &byte in written {
            has_comma |= byte == b',';
            let byte = if byte == b',' { b'.' } else { byte.to_ascii_lowercase() };
            host[length] = byte;
            if previous == b'.' && byte != b'.' {
                last_label_start = length;
            }
            let repeats_dot = previous == b'.' && byte == b'.';
            if !repeats_dot {
                length += 1;
            }
            previous = byte;
        }
        let ends_in_dot = length > 0 && previous == b'.';
        if ends_in_dot {
            length -= 1;
        }
        out.truncate(start + length);
        if has_comma && self.is_list_of_hosts(written) {
            return None;
        }
        let last_label_start = start + last_label_start;
        let last = &out[last_label_start..];
        if last_label_start > start
            && !self.options.any_host
            && !self.knows_tld(last)
            && let Some(tld) = tld_meant_by(last)
        {
            out.truncate(last_label_start);
            out.extend_from_slice(tld);
        }
        // `1,000` has become `1.000`, which the parser would read as an IPv4 address.
        typed::starts_with_host(&out[start..]).then_some(())
    }

    /// True for `a.com,b.com`, whose comma is not a mistyped dot.
    fn is_list_of_hosts(&self, written: &[u8]) -> bool {
        let mut names = written.split(|&byte| byte == b',').filter(|part| part.contains(&b'.'));
        let is_host = |name| {
            Host::parse_within(name, self.host_limit())
                .is_ok_and(|host| self.check_form(&host, false).is_ok())
        };
        let first = names.next();
        let second = names.next();
        second.is_some() && first.is_some_and(is_host)
    }
}

/// `com` for `con`, in any case. `None` unless just one common TLD is near.
fn tld_meant_by(label: &[u8]) -> Option<&'static [u8]> {
    let mut room = [0; "comm".len()];
    let lowered = room.get_mut(..label.len())?;
    for (to, from) in lowered.iter_mut().zip(label) {
        *to = from.to_ascii_lowercase();
    }
    // A quick test comes first: after one slip, as in `ocm` or `vom`, the label still starts with one of the TLD's
    // first two letters, or has one in second place.
    let is_near = |tld: &&[u8]| {
        lowered.iter().take(2).any(|letter| tld[..2].contains(letter))
            && is_one_slip_from(lowered, tld, are_neighbouring_keys)
    };
    let mut meant = COMMON_TLDS.into_iter().filter(is_near);
    let first = meant.next()?;
    let second = meant.next();
    second.is_none().then_some(first)
}

/// Splits off something like `https://`: a near spelling, then punctuation that holds a slash or a colon.
fn split_near_scheme(text: &[u8]) -> Option<(Scheme, &[u8])> {
    let (name, rest) = ByteSet::ALPHANUMERIC.split_after_run(text);
    let (separator, rest) = const { &SLASHES.with(b":; ") }.split_after_run(rest);
    if !separator.iter().any(|byte| b":/\\".contains(byte)) {
        return None;
    }
    match name {
        b"https" => return Some((Scheme::Https, rest)),
        b"http" => return Some((Scheme::Http, rest)),
        _ => {}
    }
    let mut room = [0; "https".len() + 1];
    let lowered = room.get_mut(..name.len())?;
    lowered.copy_from_slice(name);
    lowered.make_ascii_lowercase();
    let name = &*lowered;
    let is_near =
        |scheme: &Scheme| name == scheme.name() || is_one_slip_from(name, scheme.name(), |_, _| true);
    let likelier_first =
        if name.contains(&b's') { [Scheme::Https, Scheme::Http] } else { [Scheme::Http, Scheme::Https] };
    Some((likelier_first.into_iter().find(is_near)?, rest))
}

/// Whether one letter was added, left out, swapped with the next, or replaced by one that `is_confused` with it.
fn is_one_slip_from(typed: &[u8], meant: &[u8], is_confused: fn(u8, u8) -> bool) -> bool {
    let same = typed.iter().zip(meant).take_while(|(a, b)| a == b).count();
    // On so few bytes a loop is quicker than `==`, which calls `memcmp`.
    let are_same = |first: &[u8], second: &[u8]| first.len() == second.len() && first.iter().eq(second);
    match (&typed[same..], &meant[same..]) {
        ([_, rest @ ..], whole) | (whole, [_, rest @ ..]) if are_same(rest, whole) => true,
        ([a, b, rest @ ..], [c, d, others @ ..]) if (a, b) == (d, c) && are_same(rest, others) => true,
        ([a, rest @ ..], [b, others @ ..]) => are_same(rest, others) && is_confused(*a, *b),
        _ => false,
    }
}

fn are_neighbouring_keys(a: u8, b: u8) -> bool {
    let places = memchr::memchr(a, KEYBOARD).zip(memchr::memchr(b, KEYBOARD));
    a != b' ' && places.is_some_and(|(first, second)| first.abs_diff(second) == 1)
}
