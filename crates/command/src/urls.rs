//! Judges an argument, a line or a cell as one URL.

use crate::json_line::Subject;
use crate::reason::Reason;
use crate::redact::without_credentials;
use crate::report::{Frame, Outcome, Report};
use crate::settings::Format;
use crate::table::has_several_urls;
use crate::trim::{Trimmed, trim};
use crate::trouble::Trouble;
use is_url_http_core::Refusal;
use is_url_http_core::lines::InputLine;
use is_url_http_core::policy::Policy;

impl Report {
    #[inline(always)]
    pub(crate) fn add_url(&mut self, policy: &Policy, given: InputLine, frame: Frame) {
        self.add_url_unless(policy, given, frame, None);
    }

    /// [`Self::add_url`] for a cell whose row may hide a URL that is refused. The cell is then refused too.
    pub(crate) fn add_url_unless(
        &mut self,
        policy: &Policy,
        given: InputLine,
        frame: Frame,
        hidden: Option<Refusal>,
    ) {
        let Trimmed { line, has_break } = match trim(given) {
            Ok(trimmed) => trimmed,
            Err(trouble) => return self.add_unprintable(trouble),
        };
        let url = if matches!(frame, Frame::Argument) { given } else { line };
        let text = url.text();
        let settings = self.settings;
        let is_cell = matches!(frame, Frame::Cell(_));
        if matches!(frame, Frame::Line) && text.is_empty() {
            return;
        }

        let mut verdict = if is_cell && text.is_empty() {
            Err(Reason::EmptyCell)
        } else if is_cell && has_several_urls(url, policy) {
            if !self.told.of_several_urls {
                self.told.of_several_urls = true;
                self.tell(Trouble::SeveralUrls);
            }
            Err(Reason::SeveralUrls)
        } else if has_break {
            if !is_cell && !self.told.of_break {
                self.told.of_break = true;
                self.tell(Trouble::HasBreak);
            }
            Err(Reason::HasBreak)
        } else if settings.needs_only_verdicts() {
            if policy.test(&url) { Ok(()) } else { Err(Reason::NotAsked) }
        } else {
            let prints_host_in_row =
                is_cell && !settings.only_cell && settings.wants_host() && settings.format == Format::Text;
            match self.forms.judge(policy, &settings, text) {
                Err(Refusal::TooLong) => return self.add_unprintable(Trouble::TooLong),
                Ok(()) if prints_host_in_row && may_be_formula(self.forms.host()) => {
                    return self.add_unprintable(Trouble::Formula);
                }
                verdict => verdict.map_err(Reason::Policy),
            }
        };
        if let Some(refusal) = hidden {
            verdict = verdict.and(Err(Reason::HiddenUrl(refusal)));
        }

        let is_accepted = verdict.is_ok();
        if is_accepted {
            self.totals.accepted += 1;
        } else {
            self.totals.refused += 1;
        }
        let outcome = Outcome { is_accepted, is_selected: is_accepted != settings.invert };
        self.show(text, &frame, outcome, &Subject::Url { policy, input: text, verdict });
        if settings.has_arguments
            && let Err(reason) = verdict
        {
            self.explain_argument(policy, text, reason);
        }
    }

    /// Counts a URL as refused and reports why. It is not printed, even under `--invert`.
    pub(crate) fn add_unprintable(&mut self, trouble: Trouble) {
        self.totals.refused += 1;
        self.tell(trouble);
    }

    /// `htps://example.com: UNSUPPORTED_SCHEME: The URL starts with … Did you mean https://example.com/?`
    #[cold]
    fn explain_argument(&mut self, policy: &Policy, text: &[u8], reason: Reason) {
        let (refusal, message) = reason.describe(policy);
        let more = match reason.explanation(&self.forms, text) {
            Some(("suggestion", url)) => format!(" Did you mean {}?", without_credentials(url)),
            Some(("imitates", host)) => format!(" It imitates {}.", String::from_utf8_lossy(host)),
            _ => String::new(),
        };
        let line = format!("{}: {}: {message}{more}", without_credentials(text), refusal.code());
        self.output.warn(&line);
    }
}

/// Whether a spreadsheet might run the host as a formula, as it would `=1+1`, even in quotes. Only `--hosts any`
/// accepts such a host. Every label is checked, because `--site` may print the host from any label on.
fn may_be_formula(host: &[u8]) -> bool {
    host.split(|&byte| byte == b'.').any(|label| matches!(label, [b'=' | b'+' | b'-', ..]))
}
