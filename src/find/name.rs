//! Runs of labels in text. Whether one is a valid host is for the parser to say.

use std::ops::Range;

use super::text::{Text, is_alphanumeric};
use super::unicode::InLabel;
use crate::Buffer;
use crate::host::{Domain, labels};
use crate::policy::Policy;

/// Labels with single dots between them. It stops where a label turns from one kind of script to the other.
#[derive(Clone, Copy)]
pub struct Name {
    pub last_label: usize,
    /// After the last letter, so never after a dot or a hyphen.
    pub end: usize,
    pub dots: usize,
}

/// What IDNA reads as a dot, apart from the dot.
pub fn is_wide_dot(character: char) -> bool {
    matches!(character, '。' | '．' | '｡')
}

/// Whether labels are parted here. An ellipsis parts words.
#[inline]
fn is_dot(text: Text, at: usize) -> bool {
    match text.at(at) {
        '.' => text.at(at + 1) != '.',
        dot => is_wide_dot(dot) && text.before(at).is_ascii_digit() && text.at(at + 1).is_ascii_digit(),
    }
}

impl Name {
    #[inline]
    pub fn read(text: Text, start: usize) -> Self {
        Self::read_on(text, start).0
    }

    /// Also tells how far it read, which is past any dots and hyphens that lead nowhere.
    #[inline]
    pub fn read_on(text: Text, start: usize) -> (Self, usize) {
        let mut name = Self { last_label: start, end: start, dots: 0 };
        let (mut at, mut label, mut dots, mut script) = (start, start, 0, None);
        loop {
            let (class, mut next) = text.step(at);
            match class.in_label {
                InLabel::Never if is_dot(text, at) => (label, dots, script) = (next, dots + 1, None),
                InLabel::Never if text.at(at) == '%' && text.at(next).is_ascii_hexdigit() => {}
                InLabel::Never => return (name, at),
                InLabel::Mark if script.is_some() => name.end = next,
                InLabel::Mark | InLabel::Joiner => {}
                letter if script.is_some_and(|script| script != letter) => return (name, at),
                letter => {
                    if letter == InLabel::Spaced {
                        next = text.run_end(next, is_alphanumeric);
                    }
                    (name, script) = (Self { last_label: label, end: next, dots }, Some(letter));
                }
            }
            at = next;
        }
    }

    /// This name with one that goes on from it.
    pub fn joined(self, rest: Self) -> Self {
        let last_label = if rest.dots > 0 { rest.last_label } else { self.last_label };
        Self { last_label, end: rest.end, dots: self.dots + rest.dots }
    }

    pub fn tld(self) -> Range<usize> {
        self.last_label..self.end
    }

    #[inline]
    pub fn is_under_tld(self, text: Text, policy: &Policy) -> bool {
        self.dots > 0
            && match text.short_word(self.tld()) {
                Some(word) => policy.knows_short_tld(word),
                None => self.parses_to_tld(text, policy),
            }
    }

    #[inline(never)]
    fn parses_to_tld(self, text: Text, policy: &Policy) -> bool {
        // A TLD may be percent-encoded.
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

    /// Whether it has four labels and ends in a digit, as the usual spelling of an IPv4 address does.
    pub fn is_dotted_quad(self, text: Text) -> bool {
        self.dots == 3 && self.tld().all(|at| text.at(at).is_ascii_digit())
    }
}

/// Where the label that ends at `end` starts, at `floor` or later. Text of an unspaced script is left out of a label
/// that goes on in a spaced one.
pub fn label_start(text: Text, end: usize, floor: usize) -> usize {
    let (mut at, mut start, mut has_spaced) = (end, end, false);
    while at > floor {
        let (class, previous) = text.step_back(at);
        match class.in_label {
            InLabel::Never => break,
            InLabel::Unspaced if has_spaced => break,
            InLabel::Spaced => (start, has_spaced) = (previous, true),
            InLabel::Unspaced => start = previous,
            InLabel::Mark | InLabel::Joiner => {}
        }
        at = previous;
    }
    start
}
