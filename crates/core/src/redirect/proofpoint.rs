//! Reads the target out of a link that Proofpoint's URL Defense has rewritten.

use crate::matching::places_of;
use crate::url::escapes::escaped_byte;
use crate::url::{SLASHES, authority};
use crate::{Buffer, percent_decoded};

const BASE64_URL: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
const END_OF_TARGET: &[u8] = b"__;";

/// `https-3A__example.com_a-2Db` becomes `https://example.com/a-b`.
pub(super) fn decode_v2(value: &[u8], out: &mut Buffer) {
    let mut escaped = Buffer::new();
    for &byte in percent_decoded(value).iter() {
        escaped.push(match byte {
            b'-' => b'%',
            b'_' => b'/',
            other => other,
        });
    }
    out.extend_from_slice(&percent_decoded(&escaped));
}

/// `/v3/__https://example.com/a*top__;Iw!!checksum$` becomes `https://example.com/a#top`: each `*` stands for the next
/// byte of the base64 after `__;`, and `**A`, `**B` and so on for the next two, three or more. `None` if they do not
/// add up, as in a link that was cut short.
pub(super) fn decode_v3(tail: &[u8], out: &mut Buffer) -> Option<()> {
    let tail = tail.strip_prefix(b"/v3/__")?;
    let end = places_of(END_OF_TARGET, tail).next_back()?;
    let target = &tail[..end];
    let trailer = &tail[end + END_OF_TARGET.len()..];
    // Refuse a target with `__;` in its authority. In `https://a.com__;@b.com__;!!` the host is `b.com` if the target
    // ends at the last `__;`, but `a.com` to a program that stops at the first.
    let (_, from_slashes) = SLASHES.split_before(target);
    let (_, after_slashes) = SLASHES.split_after_run(from_slashes);
    let (target_authority, _) = authority::TERMINATORS.split_before(after_slashes);
    if places_of(END_OF_TARGET, target_authority).next().is_some() {
        return None;
    }
    let replacements = &trailer[..memchr::memchr(b'!', trailer)?];
    let start = out.len();
    if replace_stars(target, replacements, out).is_none() {
        // Some mail programs write each star as `%2A`. That reading comes second, as a target may have a `%2A` of its
        // own. The two never both add up, since the second takes more replacements.
        out.truncate(start);
        let mut with_stars = Buffer::new();
        push_with_stars(target, &mut with_stars);
        replace_stars(&with_stars, replacements, out)?;
    }
    // The link may be a stored key, whose query was sorted: `?b=1&a=2__;!!checksum$` became `?a=2__;!!checksum$&b=1`.
    // The pairs after the `$` belong to the target's query, so put them back.
    if let Some(dollar) = places_of(b"$&", trailer).next()
        && target.contains(&b'?')
    {
        out.extend_from_slice(&trailer[dollar + 1..]);
    }
    Some(())
}

/// Appends `target` with each `%2A` decoded, and its other escapes as they are.
fn push_with_stars(target: &[u8], out: &mut Buffer) {
    let mut rest = target;
    while let [first, after_first @ ..] = rest {
        if escaped_byte(rest) == Some(b'*') {
            out.push(b'*');
            rest = &rest["%2A".len()..];
        } else {
            out.push(*first);
            rest = after_first;
        }
    }
}

/// Appends `target` with its stars replaced by the bytes of `base64`. `None` unless they take exactly all of those.
fn replace_stars(target: &[u8], base64: &[u8], out: &mut Buffer) -> Option<()> {
    let mut replacements = base64_bytes(base64)?;
    let mut rest = target;
    while let Some(star) = memchr::memchr(b'*', rest) {
        out.extend_from_slice(&rest[..star]);
        let (count, after) = match &rest[star + 1..] {
            [b'*', length, after @ ..] => (memchr::memchr(*length, BASE64_URL)? + 2, after),
            after => (1, after),
        };
        for _ in 0..count {
            out.push(replacements.next()?);
        }
        rest = after;
    }
    out.extend_from_slice(rest);
    replacements.next().is_none().then_some(())
}

/// Decodes URL-safe base64, with or without padding. `None` if it has any other character.
fn base64_bytes(text: &[u8]) -> Option<impl Iterator<Item = u8>> {
    let text = text.strip_suffix(b"==").or(text.strip_suffix(b"=")).unwrap_or(text);
    let digit = |byte: &u8| memchr::memchr(*byte, BASE64_URL);
    let bytes = text.chunks(4).flat_map(move |chunk| {
        let bits = chunk.iter().filter_map(digit).fold(0, |bits, digit| bits << 6 | digit as u32);
        (bits << (32 - 6 * chunk.len())).to_be_bytes().into_iter().take(chunk.len() - 1)
    });
    text.iter().all(|byte| digit(byte).is_some()).then_some(bytes)
}
