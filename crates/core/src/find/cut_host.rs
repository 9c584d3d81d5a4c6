//! Detects a host that has an undecoded escape, a [`placeholder`] or [`inline_markup`] inside it. The text on either
//! side must not become a link, because it names another host: `http://203.0.113[.]7` would give 203.0.0.113, and
//! `b&uuml;cher.de` would give `cher.de`.

use super::notations::{self, html::LONGEST_NAME};
use super::text::Text;
use super::unicode::{InLabel, is_in_word};
use super::{inline_markup, placeholder};
use crate::policy::Notations;

const SOFT_HYPHEN: char = '\u{ad}';

/// What an escape stands for in a host.
#[derive(Clone, Copy, PartialEq, Eq)]
enum HostPart {
    Letter,
    /// A dot or a hyphen, which counts only between letters.
    Joint,
}

/// The escape at `at`, of any notation, if it stands for a part of a host. Gives its end too.
fn escaped_part(text: Text, at: usize) -> Option<(HostPart, usize)> {
    let escape = notations::read(text, at, Notations::ALL)?;
    // Two kinds of escape do not cut a host. One starts with a space, which any reader takes for the host's end, as in
    // `example.com (.) com`. The other is a defanged scheme such as `hxxp`.
    if matches!(text.at(at), ' ' | 'h' | 'H') {
        return None;
    }
    let decoded = escape.decoded();
    if matches!(decoded.at(0), '.' | '-') {
        return Some((HostPart::Joint, escape.end));
    }
    let is_letter =
        matches!(decoded.in_label(0), InLabel::Spaced | InLabel::Mark) || decoded.at(0) == SOFT_HYPHEN;
    is_letter.then_some((HostPart::Letter, escape.end))
}

/// Checks whether the host that seems to end at `end` goes on, as `example[.]org` and `app.dev.{region}.org` do. If so,
/// gives the position after what interrupts it. For a quoted-printable line break it gives `end` itself.
pub(super) fn rest_after(text: Text, end: usize) -> Option<usize> {
    let at = if matches!(text.at(end), '.' | '-') { end + 1 } else { end };
    match text.at(at) {
        // Quoted-printable breaks a line anywhere, with a `=`.
        '=' => {
            let ends_line = at + 1 == text.0.len() || matches!(text.at(at + 1), '\r' | '\n');
            ends_line.then_some(end)
        }
        '&' | '\\' | '[' | '(' | '{' | '<' | '$' | '#' | '%' | '*' => escaped_rest(text, at)
            .or_else(|| placeholder::end_in_host(text, end, at))
            .or_else(|| inline_markup::end_in_host(text, at)),
        _ => None,
    }
}

/// The end of the escape at `at`, if it continues a host: it is a letter, or is a dot or hyphen before a letter.
fn escaped_rest(text: Text, at: usize) -> Option<usize> {
    let is_letter = |at| {
        matches!(text.in_label(at), InLabel::Spaced | InLabel::Unspaced)
            || matches!(escaped_part(text, at), Some((HostPart::Letter, _)))
    };
    let (part, end) = escaped_part(text, at)?;
    (part == HostPart::Letter || is_letter(end)).then_some(end)
}

/// Whether a name that seems to start at `start` is the rest of a host.
pub(super) fn is_rest(text: Text, start: usize) -> bool {
    match text.before(start) {
        // In `b\u00fccher.de` the name seems to start inside the escape, at the `u`.
        '\\' => escaped_part(text, start - 1).is_some(),
        ';' | '.' | ']' | ')' | '}' => {
            follows_escaped_part(text, start) || placeholder::is_before(text, start)
        }
        '>' => placeholder::is_before(text, start) || inline_markup::is_word_break_before(text, start),
        _ => false,
    }
}

/// Whether an escape that is part of a host ends right before `start`, as in `b&uuml;cher.de` and `a[.]example.com`.
fn follows_escaped_part(text: Text, start: usize) -> bool {
    // A plain dot may stand between an escaped letter and the name: `&#109;.example.com`.
    let before_dot = if text.before(start) == '.' { start - 1 } else { start };
    let earliest = start.saturating_sub(LONGEST_NAME + "&;.".len());
    (earliest..start).any(|at| match escaped_part(text, at) {
        Some((HostPart::Letter, end)) => end == start || end == before_dot,
        // An escaped dot or hyphen counts only after a letter, or after the `;` that may end an escaped one.
        Some((HostPart::Joint, end)) => {
            end == start && (is_in_word(text.before(at)) || text.before(at) == ';')
        }
        None => false,
    })
}
