//! Finds links in text, in one pass. It decides only where each starts and ends: the policy judges it and gives its
//! `href`.
//!
//! `triggers` skips to the next `.` or `:` that may belong to a link. From there `with_scheme` or `schemeless` finds
//! the link's start, `authority` and `port` the end of its host and port, and `tail` the end of the rest. `terminal`
//! first takes the escape sequences out of a text that has any. Ahead of those general rules, `plain_name` and
//! `plain_link` each try a [`Shortcut`].

mod authority;
mod bare_name;
mod brackets;
mod class;
mod escapes;
mod marks;
mod name;
mod plain_link;
mod plain_name;
mod port;
mod quotes;
mod schemeless;
mod stops;
mod tail;
mod terminal;
mod text;
mod tld_filter;
mod trailing;
mod triggers;
pub mod unicode;
mod with_scheme;

use std::ops::Range;

use crate::fast::Href;
use crate::policy::{self, Policy, Schemeless};
use crate::url::input;
use crate::{Buffer, Refusal, memory, vector};
use marks::Marks;
use name::Name;
use terminal::Gaps;
use text::Text;
use triggers::Triggers;

/// An accepted link's `href`, which is `None` where it equals the link's text, as for `https://example.com/`. Or, only
/// under the option `refused`, why the link is refused.
pub type Verdict<'a> = Result<Option<&'a [u8]>, Refusal>;

/// Takes each link's range and verdict.
type Found<'a> = &'a mut dyn FnMut(Range<usize>, Verdict);

/// A way to settle a common trigger from bit masks, without reading a character at a time.
///
/// It adds no rule: it gives what the general rules give, or else nothing, and then they decide. `tests/find.rs` and
/// the `find` fuzz target compare the links found with and without.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortcut {
    /// The dot of `console.log` or `example.com`.
    PlainName,
    /// The colon of `(https://example.com/a)`.
    PlainLink,
}

/// Calls `found` for each link, in order, with its range in `units`.
pub fn find(units: &[u16], policy: &Policy, mut found: impl FnMut(Range<usize>, Verdict)) {
    find_with_shortcuts(units, policy, |_| true, &mut found);
}

/// [`find`], which asks `may_take` whenever a shortcut has an answer. A test can so count them, or do without.
pub fn find_with_shortcuts(
    units: &[u16],
    policy: &Policy,
    may_take: impl FnMut(Shortcut) -> bool,
    found: Found,
) {
    if escapes::may_have_any(units) {
        terminal::find(Text(units), policy, found);
    } else if cfg!(target_family = "wasm") {
        // The shortcuts would add 6 kB to every download, and save little without vector instructions.
        Finder::new(Text(units), policy).run(found);
    } else {
        let mut finder = Finder::new(Text(units), policy);
        vector::tuned(
            #[inline(always)]
            || finder.run_with_shortcuts(may_take, found),
        );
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

    /// Searches by the general rules alone.
    fn run(&mut self, found: Found) {
        let mut triggers = Triggers::new(self.text, self.finds_schemeless());
        let mut from = 0;
        while let Some(trigger) = triggers.next(from) {
            from = self.at_trigger(trigger, found);
        }
    }

    /// [`Self::run`] for a text with no gaps, which the shortcuts know nothing of.
    #[inline(always)]
    fn run_with_shortcuts(&mut self, mut may_take: impl FnMut(Shortcut) -> bool, found: Found) {
        let mut triggers = Triggers::new(self.text, self.finds_schemeless());
        let mut from = 0;
        while let Some(trigger) = triggers.next(from) {
            let is_dot = self.text.at(trigger) == '.';
            from = if is_dot
                && let Some(name) = self.plain_name(trigger)
                && may_take(Shortcut::PlainName)
            {
                // A later dot of a name that is no host gives the same answer. Not skipping it lets the processor look
                // for the next trigger while it still reads this name.
                name.as_host().map_or(trigger + 1, |host| self.at_plain_host(trigger, host, found))
            } else if !is_dot
                && let Some(place) = self.plain_link(trigger)
                && may_take(Shortcut::PlainLink)
            {
                self.floor = place.end;
                found(place, Ok(None));
                self.floor
            } else {
                self.at_trigger(trigger, found)
            };
        }
    }

    /// Applies the general rules, and gives the position at which to resume.
    #[inline(never)]
    fn at_trigger(&mut self, trigger: usize, found: Found) -> usize {
        let outcome = match self.text.at(trigger) {
            '.' => Some(self.at_dot(trigger)),
            _ if self.finds_schemeless() => self.at_scheme(trigger).or_else(|| self.at_dotless_host(trigger)),
            _ => self.at_scheme(trigger),
        };
        outcome.map_or(0, |outcome| self.report(outcome, found)).max(trigger + 1)
    }

    /// [`Self::at_trigger`] for a dot whose name has been read.
    #[inline(never)]
    fn at_plain_host(&mut self, dot: usize, name: Name, found: Found) -> usize {
        let outcome = self.at_host(dot, name);
        self.report(outcome, found).max(dot + 1)
    }

    #[inline]
    fn finds_schemeless(&self) -> bool {
        self.policy.options().schemeless != Schemeless::Never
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
