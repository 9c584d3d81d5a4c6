//! Finds links in text, in one pass. It decides only where each starts and ends: the policy judges it and gives its
//! `href`.
//!
//! `triggers` skips to the next `.` or `:` that may belong to a link. From there `with_scheme` or `schemeless` finds
//! the link's start, `authority` the end of its host and port, and `tail` the end of the rest.

mod authority;
mod class;
mod marks;
mod name;
mod schemeless;
mod tail;
mod text;
mod triggers;
pub mod unicode;
mod with_scheme;

use std::ops::Range;

use crate::fast::Href;
use crate::policy::{Policy, Schemeless};
use crate::url::input;
use crate::{Buffer, memory};
use marks::Marks;
use text::Text;
use triggers::Triggers;

/// Calls `found` for each link, in order, with its range in `units` and its `href`. The `href` is `None` where it
/// equals the link's text, as for `https://example.com/`.
pub fn find(units: &[u16], policy: &Policy, mut found: impl FnMut(Range<usize>, Option<&[u8]>)) {
    let (text, schemeless) = (Text(units), policy.options().schemeless != Schemeless::Never);
    let mut finder = Finder {
        text,
        policy,
        marks: Marks::new(text),
        floor: 0,
        no_at_sign_before: 0,
        url: Buffer::new(),
        href: Buffer::new(),
    };
    let mut triggers = Triggers::new(text, schemeless);
    let mut from = 0;
    while let Some(trigger) = triggers.next(from) {
        let outcome = match text.at(trigger) {
            '.' => Some(finder.at_dot(trigger)),
            _ if schemeless => finder.at_scheme(trigger).or_else(|| finder.at_dotless_host(trigger)),
            _ => finder.at_scheme(trigger),
        };
        from = match outcome {
            Some(Outcome::Link(place, href)) => {
                finder.floor = place.end;
                found(place, href.map(|href| finder.read(href)));
                finder.floor
            }
            Some(Outcome::Skip(end)) => end,
            None => 0,
        }
        .max(trigger + 1);
    }
}

struct Finder<'a> {
    text: Text<'a>,
    policy: &'a Policy,
    marks: Marks<'a>,
    /// The end of the previous link. No later link may start before it.
    floor: usize,
    /// Where the last search for an e-mail address's `@` gave up, so that the same text is not searched again.
    no_at_sign_before: usize,
    /// The last URL judged, and its `href` if that differs.
    url: Buffer,
    href: Buffer,
}

enum Outcome {
    /// An accepted link's range, and where its `href` is unless that equals its text.
    Link(Range<usize>, Option<Href>),
    /// No link here: resume the search at this position.
    Skip(usize),
}

impl Finder<'_> {
    /// Asks the policy about the text at `place`. `prefix` supplies what a schemeless link lacks, such as
    /// `https://`.
    fn judge(&mut self, prefix: &[u8], place: Range<usize>) -> Outcome {
        if prefix.len() + place.len() > input::MAX_UNITS {
            return Outcome::Skip(place.end);
        }
        memory::ensure_room_to_parse(3 * place.len());
        self.url.clear();
        self.href.clear();
        self.url.extend_from_slice(prefix);
        self.text.push_utf8(place.clone(), &mut self.url);
        match self.policy.normalize(&self.url[..], &mut self.href) {
            None => Outcome::Skip(place.end),
            // Escapes can make an `href` nine times as long as its text, and every `href` must pass `checkUrl`.
            Some(_) if self.href.len() > input::MAX_UNITS => Outcome::Skip(place.end),
            Some(Href::SameAsInput) if prefix.is_empty() => Outcome::Link(place, None),
            href => Outcome::Link(place, href),
        }
    }

    fn read(&self, href: Href) -> &[u8] {
        if href == Href::Written { &self.href } else { &self.url }
    }
}
