//! Reads what may be a host name out of text. Whether it is a valid host is for the parser to say.

use std::ops::Range;

use super::text::{Step, Text, is_alphanumeric};
use super::trailing::KEYCAP;
use super::unicode::InLabel;
use crate::Buffer;
use crate::host::{Domain, labels};
use crate::policy::Policy;

/// Labels with single dots between them. It ends where a label switches between a spaced and an unspaced script, so
/// `example.com获取` gives `example.com`.
#[derive(Clone, Copy)]
pub(super) struct DottedName {
    /// Where the last label starts.
    pub(super) last_label: usize,
    /// After the last letter, so never after a dot or a hyphen.
    pub(super) end: usize,
    /// How many dots it has.
    pub(super) dots: usize,
}

/// The result of [`DottedName::scan`].
pub(super) struct Scanned {
    pub(super) name: DottedName,
    /// Where reading stopped, which is past any trailing dot or hyphen: after the `-` of `example.com-`.
    pub(super) read_to: usize,
}

/// Whether this is one of the three CJK full stops that IDNA maps to `.`.
pub(super) fn is_wide_dot(character: char) -> bool {
    matches!(character, '。' | '．' | '｡')
}

/// Whether a label separator is here. An ellipsis (`wait...example.com`) is not one. A CJK full stop usually ends a
/// sentence, so here it counts only between digits (`127。0。0。1`).
fn is_dot(text: Text, at: usize) -> bool {
    match text.at(at) {
        '.' => text.at(at + 1) != '.',
        dot => is_wide_dot(dot) && text.before(at).is_ascii_digit() && text.at(at + 1).is_ascii_digit(),
    }
}

impl DottedName {
    /// Reads the name that starts at `start`. It is empty if none does.
    pub(super) fn read(text: Text, start: usize) -> Self {
        Self::scan(text, start).name
    }

    /// [`DottedName::read`], which also tells how far it read.
    pub(super) fn scan(text: Text, start: usize) -> Scanned {
        let mut name = Self { last_label: start, end: start, dots: 0 };
        let mut at = start;
        // These two are copied into `name` only at the next letter, so that a trailing dot is not counted.
        let mut last_label = start;
        let mut dots = 0;
        // Whether the current label's letters are spaced or unspaced. `None` before its first letter.
        let mut script = None;
        loop {
            let Step { class, mut next } = text.step(at);
            match class.in_label {
                InLabel::Never if is_dot(text, at) => {
                    last_label = next;
                    dots += 1;
                    script = None;
                }
                // A percent-encoded byte, as in `ex%61mple.com`, does not end the name.
                InLabel::Never if text.at(at) == '%' && text.at(next).is_ascii_hexdigit() => {}
                InLabel::Never => return Scanned { name, read_to: at },
                InLabel::Mark if script.is_some() => name.end = next,
                InLabel::Mark | InLabel::Joiner => {}
                letter if script.is_some_and(|script| script != letter) => {
                    return Scanned { name, read_to: at };
                }
                letter => {
                    if letter == InLabel::Spaced {
                        next = text.run_end(next, is_alphanumeric);
                    }
                    name = Self { last_label, end: next, dots };
                    script = Some(letter);
                }
            }
            at = next;
        }
    }

    /// This name extended by `rest`, which follows it in the text.
    pub(super) fn joined(self, rest: Self) -> Self {
        let last_label = if rest.dots > 0 { rest.last_label } else { self.last_label };
        Self { last_label, end: rest.end, dots: self.dots + rest.dots }
    }

    /// The range of the last label.
    pub(super) fn tld(self) -> Range<usize> {
        self.last_label..self.end
    }

    /// Whether it has a dot, and its last label is a TLD that the policy knows.
    pub(super) fn is_under_tld(self, text: Text, policy: &Policy) -> bool {
        if self.dots == 0 {
            return false;
        }
        match text.short_word(self.tld()) {
            Some(word) => policy.knows_short_tld(word),
            None => self.parses_to_tld(text, policy),
        }
    }

    /// The slow case of [`DottedName::is_under_tld`], for a long, Unicode or percent-encoded label: `рф`, `%63om`.
    fn parses_to_tld(self, text: Text, policy: &Policy) -> bool {
        // The limit is twice a label's, because percent-encoding makes a TLD longer in the text than in the host.
        if self.tld().len() > 2 * labels::MAX_LABEL {
            return false;
        }
        let mut label = Buffer::new();
        text.push_utf8(self.tld(), &mut label);
        label.make_ascii_lowercase();
        let last_is_tld =
            |name: &[u8]| name.rsplit(|&byte| byte == b'.').take(1).any(|last| policy.knows_tld(last));
        Domain::parse(&label).is_some_and(|domain| last_is_tld(domain.name()))
    }

    /// Whether it has four labels and the last is all digits, as `192.0.2.1` does.
    pub(super) fn is_dotted_quad(self, text: Text) -> bool {
        self.dots == 3 && self.tld().all(|at| text.at(at).is_ascii_digit())
    }
}

/// Where the label that ends at `end` starts, at `floor` or later. Unspaced text before a spaced letter is taken for
/// prose: in `访问example.com` the label is `example`.
pub(super) fn label_start(text: Text, end: usize, floor: usize) -> usize {
    let ascii_start = text.run_start(end, is_alphanumeric).max(floor).min(end);
    let mut at = ascii_start;
    let mut start = ascii_start;
    let mut has_spaced = ascii_start < end;
    while at > floor {
        let Step { class, next: previous } = text.step_back(at);
        match class.in_label {
            InLabel::Never => break,
            // The digit of `1️⃣example.com` is an emoji.
            InLabel::Mark if text.at(previous) == KEYCAP => break,
            InLabel::Unspaced if has_spaced => break,
            InLabel::Spaced => {
                start = previous;
                has_spaced = true;
            }
            InLabel::Unspaced => start = previous,
            InLabel::Mark | InLabel::Joiner => {}
        }
        at = previous;
    }
    start
}
