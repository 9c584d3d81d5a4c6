//! Credentials, host and port: <https://url.spec.whatwg.org/#authority-state>

use super::{SLASHES, Scheme, tail};
use crate::byte_set::ByteSet;

/// The bytes that end an authority.
pub const TERMINATORS: ByteSet = SLASHES.with(b"?#");

/// The delimiters to look for. A colon inside brackets is not one: in `[::1]:80`, only the last colon starts the port.
const OUTSIDE_BRACKETS: &ByteSet = &TERMINATORS.with(b"@:[");
const INSIDE_BRACKETS: &ByteSet = &TERMINATORS.with(b"@]");

/// All but the <https://url.spec.whatwg.org/#userinfo-percent-encode-set>
pub(super) const KEPT_IN_USERINFO: &ByteSet = &tail::KEPT_IN_PATH.without(b"/:;=@[\\]|");

/// The parts of `user:pw@host:80/path` as written, without the `@` and `:` between them. `tail` is `/path`.
pub struct Authority<'a> {
    pub userinfo: Option<&'a [u8]>,
    pub host: &'a [u8],
    pub port: &'a [u8],
    pub tail: &'a [u8],
}

/// The two halves of `user:password`, as written. A missing one is empty.
pub(super) struct Credentials<'a> {
    pub(super) username: &'a [u8],
    pub(super) password: &'a [u8],
}

impl<'a> Authority<'a> {
    /// Splits what follows `https://`. The last `@` ends the credentials, so the host of `a@b@c` is `c`.
    pub fn split(input: &'a [u8]) -> Self {
        let mut at_sign = None;
        let mut colon = None;
        let mut end = input.len();
        let mut delimiters = OUTSIDE_BRACKETS;
        for (index, &byte) in input.iter().enumerate() {
            if !delimiters.contains(byte) {
                continue;
            }
            match byte {
                b'@' => {
                    // Any colon or bracket so far was part of the credentials.
                    at_sign = Some(index);
                    colon = None;
                    delimiters = OUTSIDE_BRACKETS;
                }
                b':' => colon = colon.or(Some(index)),
                b'[' => delimiters = INSIDE_BRACKETS,
                b']' => delimiters = OUTSIDE_BRACKETS,
                _ => {
                    end = index;
                    break;
                }
            }
        }
        Self {
            userinfo: at_sign.map(|at_sign| &input[..at_sign]),
            host: &input[at_sign.map_or(0, |at_sign| at_sign + 1)..colon.unwrap_or(end)],
            port: &input[colon.map_or(end, |colon| colon + 1)..end],
            tail: &input[end..],
        }
    }
}

impl<'a> Credentials<'a> {
    /// Splits at the first colon.
    pub(super) fn of(userinfo: Option<&'a [u8]>) -> Self {
        let mut parts = userinfo.unwrap_or_default().splitn(2, |&byte| byte == b':');
        Self { username: parts.next().unwrap_or_default(), password: parts.next().unwrap_or_default() }
    }
}

/// <https://url.spec.whatwg.org/#port-state>. No digits, as in `example.com:`, give the scheme's default.
pub(crate) fn parse_port(digits: &[u8], scheme: Scheme) -> Option<u16> {
    if digits.is_empty() {
        return Some(scheme.default_port());
    }
    digits.iter().try_fold(0u16, |port, &digit| {
        port.checked_mul(10)?.checked_add(char::from(digit).to_digit(10)? as u16)
    })
}
