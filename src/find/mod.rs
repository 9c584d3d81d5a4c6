//! Finds links in text, in one pass. It decides only where each starts and ends: the policy judges it and gives its
//! `href`.
//!
//! `triggers` skips to the next `.` or `:` that may belong to a link. From there `with_scheme` or `schemeless` finds
//! the link's start, `authority` and `port` the end of its host and port, and `tail` the end of the rest. `terminal`
//! first takes the escape sequences out of a text that has any.

mod authority;
mod bare_name;
mod brackets;
mod class;
mod escapes;
mod marks;
mod name;
mod port;
mod quotes;
mod schemeless;
mod stops;
mod tail;
mod terminal;
mod text;
mod trailing;
mod triggers;
pub mod unicode;
mod with_scheme;

use std::ops::Range;

use crate::fast::Href;
use crate::policy::{self, Policy, Schemeless};
use crate::url::input;
use crate::{Buffer, Refusal, memory};
use marks::Marks;
use terminal::Gaps;
use text::Text;
use triggers::Triggers;

/// An accepted link's `href`, which is `None` where it equals the link's text, as for `https://example.com/`. Or, only
/// under the option `refused`, why the link is refused.
pub type Verdict<'a> = Result<Option<&'a [u8]>, Refusal>;

/// Takes each link's range and verdict.
type Found<'a> = &'a mut dyn FnMut(Range<usize>, Verdict);

/// Calls `found` for each link, in order, with its range in `units`.
pub fn find(units: &[u16], policy: &Policy, mut found: impl FnMut(Range<usize>, Verdict)) {
    if escapes::may_have_any(units) {
        terminal::find(Text(units), policy, &mut found);
    } else {
        Finder::new(Text(units), policy).run(&mut found);
    }
}

struct Finder<'a> {
    text: Text<'a>,
    policy: &'a Policy,
    marks: Marks<'a>,
    /// Where escape sequences were taken out of `text`.
    gaps: Gaps<'a>,
    /// The end of the previous link, accepted or refused. No later link may start before it.
    floor: usize,
    /// Where the last search for an e-mail address's `@` gave up, so that the same text is not searched again.
    no_at_sign_before: usize,
    /// The last URL judged, and its `href` if that differs.
    url: Buffer,
    href: Buffer,
}

/// What was found at a trigger. Its ranges never depend on the option `refused`, so neither do the accepted links.
enum Outcome {
    /// An accepted link's range, and where its `href` is unless that equals its text.
    Link(Range<usize>, Option<Href>),
    /// A refused link's range, and the reason.
    Refused(Range<usize>, Refusal),
    /// A schemeless link that is refused, and is not to be reported. It ends at this position.
    Dropped(usize),
    /// No link here: resume the search at this position.
    Skip(usize),
}

impl<'a> Finder<'a> {
    fn new(text: Text<'a>, policy: &'a Policy) -> Self {
        Self {
            text,
            policy,
            marks: Marks::new(text),
            gaps: Gaps::NONE,
            floor: 0,
            no_at_sign_before: 0,
            url: Buffer::new(),
            href: Buffer::new(),
        }
    }

    fn run(&mut self, found: Found) {
        let schemeless = self.policy.options().schemeless != Schemeless::Never;
        let mut triggers = Triggers::new(self.text, schemeless);
        let mut from = 0;
        while let Some(trigger) = triggers.next(from) {
            let outcome = match self.text.at(trigger) {
                '.' => Some(self.at_dot(trigger)),
                _ if schemeless => self.at_scheme(trigger).or_else(|| self.at_dotless_host(trigger)),
                _ => self.at_scheme(trigger),
            };
            from = outcome.map_or(0, |outcome| self.report(outcome, found)).max(trigger + 1);
        }
    }

    /// Hands a link to the caller, and gives the position at which to resume.
    #[inline]
    fn report(&mut self, outcome: Outcome, found: Found) -> usize {
        match outcome {
            Outcome::Link(place, href) => {
                self.floor = place.end;
                found(place, Ok(href.map(|href| self.read(href))));
            }
            Outcome::Refused(place, refusal) => {
                self.floor = place.end;
                if self.policy.options().find_refused {
                    // Even a refused link holds no escape sequence.
                    let end = self.gaps.first_inside(&place).unwrap_or(place.end);
                    found(place.start..end, Err(refusal));
                }
            }
            Outcome::Dropped(end) => self.floor = end,
            Outcome::Skip(end) => return end,
        }
        self.floor
    }

    /// Asks the policy about the text at `place`. `prefix` supplies what a schemeless link lacks, such as
    /// `https://`.
    fn judge(&mut self, prefix: &[u8], place: Range<usize>) -> Outcome {
        let refuse = |place: Range<usize>, refusal| match prefix {
            [] => Outcome::Refused(place, refusal),
            _ => Outcome::Dropped(place.end),
        };
        // A tail ends at an escape sequence, so this one is in the authority: `https://example.co␛[1mm`. Either side
        // alone may be another host.
        if self.gaps.first_inside(&place).is_some() {
            return refuse(place, Refusal::InvalidHost);
        }
        if prefix.len() + place.len() > input::MAX_UNITS {
            return refuse(place, Refusal::TooLong);
        }
        memory::ensure_room_to_parse(3 * place.len());
        self.url.clear();
        self.href.clear();
        self.url.extend_from_slice(prefix);
        self.text.push_utf8(place.clone(), &mut self.url);
        match self.policy.check(&self.url[..], &mut self.href).map(|accepted| accepted.href) {
            Err(refusal) if self.reports_schemeless() => Outcome::Refused(place, refusal),
            Err(refusal) => refuse(place, refusal),
            // Escapes can make an `href` nine times as long as its text, and every `href` must pass `checkUrl`.
            Ok(_) if self.href.len() > input::MAX_UNITS => refuse(place, Refusal::TooLong),
            Ok(Href::SameAsInput) if prefix.is_empty() => Outcome::Link(place, None),
            Ok(href) => Outcome::Link(place, Some(href)),
        }
    }

    /// Whether the URL that was just refused is reported even if it had no scheme. A blocked `spam.example.com` is,
    /// but `example.com:99999`, which the default rule refuses too, is not.
    #[inline(never)]
    fn reports_schemeless(&self) -> bool {
        self.policy.options().find_refused && policy::DEFAULT.judge(&self.url, |_| ()).is_ok()
    }

    /// The end of a link, reading from `from` by the rules for a path.
    #[inline]
    fn tail_end(&mut self, from: usize) -> usize {
        tail::end(self.gaps.clip(self.text, from), from, &mut self.marks)
    }

    /// The end of a link whose authority ends at `from`.
    #[inline]
    fn end_after_authority(&mut self, from: usize) -> usize {
        if matches!(self.text.at(from), '/' | '?' | '#') { self.tail_end(from) } else { from }
    }

    fn read(&self, href: Href) -> &[u8] {
        if href == Href::Written { &self.href } else { &self.url }
    }
}
