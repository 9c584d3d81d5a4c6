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
            let is_scheme =
                ["[", "(", ":"].iter().any(|next| text.has(end + usize::from(text.has(end, "s")), next));
            (is_scheme && SCHEMES.iter().any(|scheme| text.has(at, scheme)))
                .then(|| NotationEscape::of(end, "http"))
        }
        // `example [.] com`
        ' ' => {
            let dot = read_bracketed(text, at + 1)
                .filter(|dot| dot.decoded().at(0) == '.' && text.at(dot.end) == ' ')?;
            Some(NotationEscape { end: dot.end + 1, ..dot })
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
    let schemes = vector::mask(block, |lanes| lanes.is_any_of(b"hH"))
        & vector::mask(block, |lanes| lanes.is_any_of(b"xXtT*_")) >> 1;
    openers & insides >> 1 | spaces & openers >> 1 | schemes
}
