//! Finds links in text. The finder decides where each link starts and ends. It refuses a link whose authority is broken
//! (`http://example.com:port`) or cut (`http://example[.]com`, `http://a.{b}.com`). It passes every other link to the
//! policy, which accepts or refuses it, and gives its `href`.
//!
//! `triggers` skips to the next `.` or `:` that may belong to a link. From there `with_scheme` or `schemeless` finds
//! the link's start, `authority` and `port` the end of its host and port, and `tail` the end of the rest. Those are
//! the general rules. `quick_search` tries the quicker ways that `shortcuts` lists ahead of them.
//!
//! `parts` picks the lines that go through two more stages first, each with a `Decoded` map back to its source:
//! `escaped` decodes the option `escapes`, and then `terminal` takes out escape sequences.

mod arrows;
mod ascii_name;
mod authority;
mod bare_name;
mod brackets;
mod citations;
mod class;
mod code_spans;
mod code_words;
mod cut_host;
mod decoded;
mod delimiters;
mod document;
mod escaped;
mod inert_run;
mod inline_markup;
mod links;
mod name;
mod notations;
mod pairs;
mod particles;
mod parts;
mod placeholder;
mod port;
mod quick_search;
mod quotes;
mod schemeless;
mod sequences;
mod shortcuts;
mod stops;
mod tail;
mod terminal;
mod text;
mod tld_filter;
mod trailing;
mod triggers;
pub mod unicode;
mod verbatim_link;
mod wider_rules;
mod with_scheme;

use std::cell::RefCell;
use std::ops::Range;

use crate::fast::Source;
use crate::policy::{self, Options, Policy, Schemeless};
use crate::url::input;
use crate::{Buffer, Location, Refusal, vector};
use delimiters::Delimiters;
use parts::parts;
use quick_search::QuickSearch;
use shortcuts::Permissions;
use terminal::Gaps;
use text::Text;
use triggers::Triggers;

pub use decoded::push_utf8;
pub use document::LOOK_BACK;
pub use links::{Link, LinkBuffer, Row};
pub use shortcuts::Shortcut;
pub use terminal::without_colours;

/// An accepted link's `href`, which is `None` where it equals the link's text, as for `https://example.com/`. Or, only
/// under the option `refused`, why the link is refused.
pub type Verdict<'a> = Result<Option<&'a [u8]>, Refused<'a>>;

/// Why a link is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Refused<'a> {
    /// Its code.
    pub refusal: Refusal,
    /// The entry of `blockHosts` that matched it. It is empty for any other refusal.
    pub entry: &'a [u8],
}

/// Takes each link's range and verdict.
type Found<'a> = &'a mut dyn FnMut(Range<usize>, Verdict);

/// Calls `found` for each link, in order, with its range in `units`.
pub fn find(units: &[u16], policy: &Policy, mut found: impl FnMut(Range<usize>, Verdict)) {
    find_with(units, policy, Permissions::All, &mut found);
}

/// [`find`], which also gives each link's text as it was decoded. A verdict's `None` stands for that text.
pub fn find_decoded(units: &[u16], policy: &Policy, mut found: impl FnMut(Range<usize>, &[u16], Verdict)) {
    let permissions = Permissions::All;
    for (plain, to_decode) in parts(units, policy.options().find.escapes) {
        search(units, plain, policy, permissions, &mut |place, verdict| {
            found(place.clone(), &units[place], verdict)
        });
        escaped::find(units, to_decode, policy, permissions, &mut found);
    }
}

/// [`find`] for tests. It calls `may_take` whenever a shortcut has an answer, and ignores the answer if that
/// returns false.
pub fn find_with_shortcuts(
    units: &[u16],
    policy: &Policy,
    may_take: impl FnMut(Shortcut) -> bool,
    found: Found,
) {
    let may_take = RefCell::new(may_take);
    find_with(units, policy, Permissions::Asking(&|shortcut| may_take.borrow_mut()(shortcut)), found);
}

fn find_with(units: &[u16], policy: &Policy, permissions: Permissions, found: Found) {
    for (plain, to_decode) in parts(units, policy.options().find.escapes) {
        search(units, plain, policy, permissions, found);
        escaped::find(units, to_decode, policy, permissions, &mut |place, text, verdict| {
            // The caller takes `Ok(None)` to mean that the `href` equals the source, so a decoded one is given in full.
            if verdict == Ok(None) && units[place.clone()] != *text {
                return found(place, Ok(Some(String::from_utf16_lossy(text).as_bytes())));
            }
            found(place, verdict);
        });
    }
}

/// Searches lines that have nothing to decode.
fn search(units: &[u16], lines: Range<usize>, policy: &Policy, permissions: Permissions, found: Found) {
    if !lines.is_empty() {
        let mut finder =
            Finder::new(Text(&units[..lines.end]), policy, permissions, policy.options().find.refused);
        finder.floor = lines.start;
        finder.run(found);
    }
}

struct Finder<'a> {
    text: Text<'a>,
    policy: &'a Policy,
    permissions: Permissions<'a>,
    /// The options `schemeless` and `refused`. They are copied from the policy because `wider_rules` and `escaped` run
    /// finders with other values.
    schemeless: Schemeless,
    reports_refused: bool,
    /// Whether it takes every name that `blockHosts` matches, and nothing else. `schemeless` is then `All`.
    seeks_blocked: bool,
    delimiters: Delimiters<'a>,
    /// Where escape sequences were taken out of `text`.
    gaps: Gaps<'a>,
    /// The end of the previous link, accepted or refused. No later link may start before it.
    floor: usize,
    /// Where the last search for an e-mail address's `@` gave up, so that the same text is not searched again.
    no_at_sign_before: usize,
    /// The same for the paths that were read in search of a blocked link.
    tails_read_to: usize,
    /// The last URL judged, and its `href` if that differs, or the entry that blocks it.
    url: Buffer,
    href: Buffer,
}

/// What was found at a trigger. The ranges never depend on the option `refused`, so turning that option on does not
/// change which links are accepted.
enum Outcome {
    /// An accepted link's range, and where its `href` is unless that equals its text.
    Link(Range<usize>, Option<Location>),
    /// A refused link's range, and the reason.
    Refused(Range<usize>, Refusal),
    /// A schemeless link that is refused, and is not to be reported. It ends at this position.
    Dropped(usize),
    /// No link here: resume the search at this position.
    Skip(usize),
}

impl<'a> Finder<'a> {
    fn new(text: Text<'a>, policy: &'a Policy, permissions: Permissions<'a>, reports_refused: bool) -> Self {
        let Options { find, block_hosts, .. } = policy.options();
        let takes_bare_names = matches!(find.schemeless, Schemeless::Likely | Schemeless::All);
        let seeks_blocked = find.refused && block_hosts.is_some() && takes_bare_names;
        Self {
            text,
            policy,
            permissions,
            schemeless: if seeks_blocked { Schemeless::All } else { find.schemeless },
            reports_refused,
            seeks_blocked,
            delimiters: Delimiters::new(text),
            gaps: Gaps::NONE,
            floor: 0,
            no_at_sign_before: 0,
            tails_read_to: 0,
            url: Buffer::new(),
            href: Buffer::new(),
        }
    }

    /// Searches the text from `floor` on.
    fn run(&mut self, found: Found) {
        if self.schemeless == Schemeless::All {
            return self.run_around_narrower_rules(found);
        }
        // In WebAssembly the shortcuts at triggers would add 6 kB to every download, and save little.
        if self.gaps.is_empty() && !cfg!(target_family = "wasm") {
            return vector::on_widest(QuickSearch { finder: self, found });
        }
        let mut triggers = Triggers::new(self.text, self.finds_schemeless(), self.permissions);
        let mut from = self.floor;
        while let Some(trigger) = triggers.next(from) {
            from = self.at_trigger(trigger, found);
        }
    }

    /// Applies the general rules, and gives the position at which to resume.
    #[inline(never)]
    fn at_trigger(&mut self, trigger: usize, found: Found) -> usize {
        let outcome = match self.text.at(trigger) {
            '.' => Some(self.at_dot(trigger)),
            // A blocked name counts inside a URL of another scheme too: `ftp://spam.example.com`.
            _ if self.seeks_blocked => self.at_dotless_host(trigger),
            _ if self.finds_schemeless() => self.at_scheme(trigger).or_else(|| self.at_dotless_host(trigger)),
            _ => self.at_scheme(trigger),
        };
        let resume = match outcome {
            Some(outcome) => self.report(outcome, found),
            None => 0,
        };
        resume.max(trigger + 1)
    }

    fn finds_schemeless(&self) -> bool {
        self.schemeless != Schemeless::Never
    }

    /// Hands a link to the caller, and gives the position at which to resume.
    fn report(&mut self, outcome: Outcome, found: Found) -> usize {
        match outcome {
            Outcome::Link(place, href) => {
                self.floor = place.end;
                found(place, Ok(href.map(|href| self.read(href))));
            }
            Outcome::Refused(place, refusal) => {
                self.floor = place.end;
                if self.reports_refused {
                    // No reported range may hold a terminal escape sequence, so cut the range at the first one.
                    let end = self.gaps.first_inside(&place).unwrap_or(place.end);
                    self.href.clear();
                    if refusal == Refusal::HostBlocked {
                        self.policy.explain(&self.url, &self.url[..].window(), refusal, &mut self.href);
                    }
                    found(place.start..end, Err(Refused { refusal, entry: &self.href }));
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
        // A refused link with no scheme is usually not a link at all, so it is dropped without a report.
        let refuse = |place: Range<usize>, refusal| match prefix {
            [] => Outcome::Refused(place, refusal),
            _ => Outcome::Dropped(place.end),
        };
        // A path, query or fragment ends at an escape sequence, so a sequence inside the link is in its authority, as
        // in `https://example.co␛[1mm`. Refuse the link, because the text on either side alone may be another host.
        if self.gaps.first_inside(&place).is_some() {
            return refuse(place, Refusal::InvalidHost);
        }
        if prefix.len() + place.len() > input::MAX_UNITS {
            return refuse(place, Refusal::TooLong);
        }
        self.url.clear();
        self.href.clear();
        self.url.extend_from_slice(prefix);
        self.text.push_utf8(place.clone(), &mut self.url);
        match self.policy.check_link(&self.url, &mut self.href).map(|accepted| accepted.href) {
            Err(refusal) if self.reports_schemeless(refusal) => Outcome::Refused(place, refusal),
            Err(refusal) => refuse(place, refusal),
            // Percent-encoding can make an `href` nine times as long as its text (`中` becomes `%E4%B8%AD`). Every
            // `href` must pass `checkUrl`, which has the same limit on length.
            Ok(_) if self.href.len() > input::MAX_UNITS => refuse(place, Refusal::TooLong),
            Ok(Location::Input) if prefix.is_empty() => Outcome::Link(place, None),
            Ok(href) => Outcome::Link(place, Some(href)),
        }
    }

    /// Whether the URL that was just refused is reported even if it had no scheme. It is if an option refused it, and
    /// not if it is malformed, as `example.com:99999` is.
    fn reports_schemeless(&self, refusal: Refusal) -> bool {
        self.reports_refused
            && (refusal == Refusal::HostBlocked || policy::DEFAULT.judge(&self.url, |_| ()).is_ok())
    }

    /// The end of a link, reading from `from` by the rules for a path.
    fn tail_end(&mut self, from: usize) -> usize {
        tail::end(self.gaps.clip(self.text, from), from, &mut self.delimiters, self.permissions)
    }

    /// The end of a link whose authority ends at `from`.
    fn end_after_authority(&mut self, from: usize) -> usize {
        if matches!(self.text.at(from), '/' | '?' | '#') { self.tail_end(from) } else { from }
    }

    fn read(&self, href: Location) -> &[u8] {
        href.read(&self.url, &self.href)
    }
}
