//! The ways in which threat reports keep a link from being clicked: `hxxps[://]bad[.]example[dot]com`.

use super::NotationEscape;
use crate::find::text::Text;
use crate::vector::{self, Vector, WIDTH};

/// What may stand in brackets of any kind, in any case, and what that means. `[at]` keeps the name of an e-mail address
/// from being taken for a link.
const BRACKETED: [(&str, &str); 10] = [
    (".", "."),
    (" . ", "."),
    ("dot", "."),
    ("://", "://"),
    (":/", ":/"),
    ("//", "//"),
    (":", ":"),
    ("/", "/"),
    ("@", "@"),
    ("at", "@"),
];

const SCHEMES: [&str; 6] = ["hxxp", "hxtp", "htxp", "h**p", "h__p", "hxxx"];

pub(super) fn read(text: Text, at: usize) -> Option<NotationEscape> {
    match text.at(at) {
        'h' | 'H' => {
            let end = at + "hxxp".len();
            // The scheme must be followed by its colon, which may be in brackets: `hxxp:`, `hxxps[://]`.
            let after_scheme = if text.has(end, "s") { end + 1 } else { end };
            let may_have_colon = ["[", "(", ":"].iter().any(|next| text.has(after_scheme, next));
            let is_scheme = may_have_colon && SCHEMES.iter().any(|scheme| text.has(at, scheme));
            is_scheme.then(|| NotationEscape::of(end, "http"))
        }
        // A bracketed dot with a space on each side takes both spaces with it: `example [.] com`.
        ' ' => {
            let escape = read_bracketed(text, at + 1)?;
            let is_spaced_dot = escape.decoded().at(0) == '.' && text.at(escape.end) == ' ';
            if !is_spaced_dot {
                return None;
            }
            Some(NotationEscape { end: escape.end + 1, ..escape })
        }
        _ => read_bracketed(text, at),
    }
}

fn read_bracketed(text: Text, open: usize) -> Option<NotationEscape> {
    let closer = match text.at(open) {
        '[' => ']',
        '(' => ')',
        '{' => '}',
        _ => return None,
    };
    let is_there = |(written, _): &&(&str, &str)| {
        text.at(open + 1 + written.len()) == closer && text.has(open + 1, written)
    };
    BRACKETED
        .iter()
        .find(is_there)
        .map(|(written, meant)| NotationEscape::of(open + written.len() + 2, meant))
}

/// The mask of the places where [`read`] may find an escape, judging by two bytes.
#[inline(always)]
pub(super) fn maybe_starts(block: &[u8; WIDTH]) -> u64 {
    let openers = vector::mask(block, |lanes| lanes.is_any_of(b"[({"));
    let insides = vector::mask(block, |lanes| lanes.is_any_of(b". :/@dDaA"));
    let spaces = vector::mask(block, |lanes| lanes.equals(b' '));
    let scheme_firsts = vector::mask(block, |lanes| lanes.is_any_of(b"hH"));
    let scheme_seconds = vector::mask(block, |lanes| lanes.is_any_of(b"xXtT*_"));
    // `a & (b >> 1)` marks each byte of `a` that a byte of `b` follows.
    let bracketed = openers & (insides >> 1);
    let spaced = spaces & (openers >> 1);
    let schemes = scheme_firsts & (scheme_seconds >> 1);
    bracketed | spaced | schemes
}
