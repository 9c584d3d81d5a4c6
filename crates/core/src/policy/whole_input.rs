//! The two rules that need more of the input than the parts of its own URL: `spaces` and `unwrap`. Each is applied to
//! the verdict on that URL, whether a shortcut or the parser gave it.

use super::shortcuts::Shortcuts;
use super::{Accepted, Policy, typed};
use crate::fast::{Source, Window};
use crate::redirect::{self, InDoubt};
use crate::url::{input, scheme};
use crate::{Buffer, Location, Refusal, memory};

/// The most redirect links that may wrap one target.
const MAX_DEPTH: usize = 5;

impl Policy {
    /// Whether input whose own URL passes also passes these rules.
    #[inline(always)]
    pub(super) fn passes_as_a_whole(&self, source: &(impl Source + ?Sized), window: &Window) -> bool {
        self.passes_rule_of_spaces(source, window)
            && (self.shortcuts.allow(Shortcuts::SKIP_TARGET) || self.has_no_refused_target(source, window))
    }

    /// For input whose own URL passes.
    pub(crate) fn passes_rule_of_spaces(&self, source: &(impl Source + ?Sized), window: &Window) -> bool {
        self.shortcuts.allow(Shortcuts::SKIP_SPACES)
            || window.is_all_visible_ascii()
            || source.with_text(window, |text| self.with_rule_of_spaces(text, Ok(())).is_ok())
    }

    fn has_no_refused_target(&self, source: &(impl Source + ?Sized), window: &Window) -> bool {
        let places = window.start().and_then(|start| window.known_name(start));
        places.is_some_and(|places| !redirect::may_redirect(places.host_in(window)))
            || source.with_text(window, |text| self.check_target(text).is_ok())
    }

    /// Applies the option `spaces` to the verdict on the input's own URL.
    pub(super) fn with_rule_of_spaces<T>(
        &self,
        text: &[u8],
        verdict: Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let may_come_first = verdict.as_ref().err().is_none_or(|&refusal| Refusal::WhiteSpace < refusal);
        let has_space = || self.trim(text).is_ok_and(typed::has_space_inside);
        if !self.options.allows_spaces() && may_come_first && has_space() {
            Err(Refusal::WhiteSpace)
        } else {
            verdict
        }
    }

    /// Applies the option `unwrap` to the verdict on the input's own URL, whose `href` may be in `out`.
    pub(super) fn with_rule_of_target(
        &self,
        text: &[u8],
        verdict: Result<Accepted, Refusal>,
        out: &Buffer,
    ) -> Result<Accepted, Refusal> {
        let may_redirect =
            |url: &Accepted| redirect::may_redirect(&url.href.read(text, out)[url.host.clone()]);
        if verdict.as_ref().ok().is_none_or(may_redirect) {
            self.check_target(text)?;
        }
        verdict
    }

    /// Passes any input that is no redirect link.
    fn check_target(&self, text: &[u8]) -> Result<(), Refusal> {
        let Some(target) = self.last_target(text)? else { return Ok(()) };
        self.check_alone(&target, &mut Buffer::new()).map(|_| ())
    }

    /// The verdict for cleaning, which gives a redirect link's target and so does not judge the link itself:
    /// `allowHosts` need not list Google. The `href` is always written to `out`, which must be empty.
    pub fn check_unwrapped(&self, text: &[u8], out: &mut Buffer) -> Result<Accepted, Refusal> {
        let target = self.last_target(text)?;
        let url = target.as_deref().unwrap_or(text);
        let mut verdict = self.check_alone(url, out);
        // The target's refusal comes before any that the link earns.
        if target.is_none() || verdict.is_ok() {
            verdict = self.with_rule_of_spaces(text, verdict);
        }
        let accepted = verdict?;
        if accepted.href == Location::Input {
            out.clear();
            out.extend_from_slice(url);
        }
        Ok(Accepted { href: Location::Output, ..accepted })
    }

    /// Under `unwrap`, the last target of a redirect link, as text that has not been judged.
    pub(super) fn last_target(&self, text: &[u8]) -> Result<Option<Vec<u8>>, Refusal> {
        if self.options.unwrap { self.follow_redirects(text) } else { Ok(None) }
    }

    fn follow_redirects(&self, text: &[u8]) -> Result<Option<Vec<u8>>, Refusal> {
        let mut last: Option<Vec<u8>> = None;
        let mut href = Buffer::new();
        let mut target = Buffer::new();
        for _ in 0..=MAX_DEPTH {
            href.clear();
            target.clear();
            let is_redirect =
                self.parse(last.as_deref().unwrap_or(text), |url| url.serialize(&mut href)).is_ok()
                    && redirect::push_target(&href, &mut target).map_err(|InDoubt| Refusal::TargetInDoubt)?;
            if !is_redirect {
                return Ok(last.map(|target| self.with_scheme_if_blocked(target)));
            }
            // A relative target such as `/path` would be resolved against the policy's base, which is not where the
            // redirect leads.
            if self.options.base.is_some() && !is_absolute(&target) {
                break;
            }
            last = Some(memory::copy(&target));
        }
        Err(Refusal::TargetInDoubt)
    }

    /// A target with no scheme is refused anyway. But some redirects add one, so the reason for
    /// `?q=spam.example.com` is that its host is blocked.
    fn with_scheme_if_blocked(&self, target: Vec<u8>) -> Vec<u8> {
        if self.options.block_hosts.is_none() || is_absolute(&target) {
            return target;
        }
        let mut url = memory::copy(b"https://");
        memory::append(&mut url, &target);
        if self.judge_url(&url, |_| ()) == Err(Refusal::HostBlocked) { url } else { target }
    }
}

fn is_absolute(text: &[u8]) -> bool {
    scheme::split(&input::clean(text)).is_some_and(|(_, rest)| rest.starts_with(b"//"))
}
