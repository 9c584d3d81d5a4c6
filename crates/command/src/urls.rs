//! Judges an argument, a line or a cell as one URL.

use crate::json_line::Subject;
use crate::plain_host::has_plain_host;
use crate::redact::without_password;
use crate::report::{Frame, Outcome, Report};
use crate::settings::Format;
use crate::table::has_several_urls;
use crate::trim::trim;
use crate::trouble::{Reason, Trouble};
use is_url_http_core::Refusal;
use is_url_http_core::lines::InputLine;
use is_url_http_core::policy::{Policy, has_space_inside};

impl Report {
    pub(crate) fn add_url(&mut self, policy: &Policy, mut url: InputLine, frame: Frame) {
        // An argument is judged with any white space around it.
        let in_line = if matches!(frame, Frame::Argument) { trim(&mut { url }) } else { trim(&mut url) };
        let text = url.text();
        let trouble = match (in_line, &frame) {
            (Some(Trouble::TooLong), _) => return self.add_too_long(policy),
            (Some(Trouble::NotText), _) => in_line,
            (_, Frame::Line) if text.is_empty() => return,
            (_, Frame::Cell(cell)) if cell.has_extra_cells => Some(Trouble::ExtraCells),
            (_, Frame::Cell(_)) if has_several_urls(url, policy) => Some(Trouble::SeveralUrls),
            _ => in_line,
        };
        let settings = self.settings;
        let passes = (settings.needs_only_verdicts() && trouble.is_none()).then(|| policy.test(&url));
        let may_print = passes != Some(false) && settings.prints_accepted();
        let is_rewritten =
            settings.rewrites() || (may_print && !has_plain_host(url, policy.options().base.is_some()));
        let verdict = match (trouble, &frame) {
            (Some(trouble), _) => Err(Reason::Trouble(trouble)),
            // Under a base, the policy would take an empty cell for a link to the page itself.
            (_, Frame::Cell(_)) if text.is_empty() => Err(Reason::Policy(Refusal::Empty)),
            _ if passes == Some(false) => Err(Reason::NotAsked),
            _ if passes == Some(true) && !is_rewritten => Ok(()),
            _ => match self.forms.judge(policy, &settings, text) {
                Err(Refusal::TooLong) => return self.add_too_long(policy),
                Ok(()) if self.would_print_formula(&frame) => Err(Reason::Trouble(Trouble::Formula)),
                verdict => verdict.map_err(Reason::Policy),
            },
        };

        let is_accepted = verdict.is_ok();
        let outcome = Outcome { is_accepted, is_selected: is_accepted != settings.invert, is_rewritten };
        let input = (trouble != Some(Trouble::NotText)).then_some(text);
        self.show(text, &frame, outcome, &Subject::Url { policy, input, verdict });
        match verdict {
            Ok(()) => self.totals.accepted += 1,
            Err(reason) => self.add_refusal(policy, text, &frame, reason),
        }
    }

    /// Such a URL is not printed even under `--invert`, as it may not have been held whole.
    pub(crate) fn add_too_long(&mut self, policy: &Policy) {
        self.totals.refused += 1;
        if self.settings.format == Format::Json {
            let verdict = Err(Reason::Policy(Refusal::TooLong));
            self.print_result(&Subject::Url { policy, input: None, verdict });
        } else {
            self.tell(Trouble::TooLong);
        }
    }

    /// Counts it, and gives its reason where the user may not expect it.
    fn add_refusal(&mut self, policy: &Policy, text: &[u8], frame: &Frame, reason: Reason) {
        self.totals.refused += 1;
        match (frame, reason) {
            (Frame::Argument, _) => self.explain_argument(policy, text, reason),
            (_, Reason::Trouble(Trouble::NotText)) => self.tell_not_text(text),
            // Its message is for a table that is read as lines.
            (Frame::Cell(_), Reason::Trouble(Trouble::HasBreak)) => {}
            (_, Reason::Trouble(trouble)) => self.tell(trouble),
            _ if is_refused_for_space(policy, text) => self.tell(Trouble::HasSpace),
            _ => {}
        }
    }

    /// Whether a spreadsheet might run the host in a printed row as a formula, as it would `=1+1`, even in quotes. Only
    /// `--hosts any` accepts such a host. Every label is checked, as `--site` may print the host from any label on.
    fn would_print_formula(&self, frame: &Frame) -> bool {
        let Self { settings, forms, .. } = self;
        settings.wants_host()
            && matches!(frame, Frame::Cell(_))
            && settings.prints_rows()
            && forms.host().split(|&byte| byte == b'.').any(|label| matches!(label, [b'=' | b'+' | b'-', ..]))
    }

    /// `htps://example.com: UNSUPPORTED_SCHEME: The URL starts with … Did you mean https://example.com/?`
    #[cold]
    fn explain_argument(&mut self, policy: &Policy, text: &[u8], reason: Reason) {
        let (code, message) = reason.describe(policy);
        let shown = |text| String::from_utf8_lossy(&without_password(text)).into_owned();
        let more = match self.forms.explanation(reason) {
            Some(("suggestion", url)) => format!(" Did you mean {}?", shown(url)),
            Some(("imitates", host)) => format!(" It imitates {}.", shown(host)),
            _ => String::new(),
        };
        self.warnings.push(format!("{}: {code}: {message}{more}", shown(text)));
    }
}

/// `https://example.com | Title` counts too, although its code is that of a bad host.
fn is_refused_for_space(policy: &Policy, text: &[u8]) -> bool {
    let options = policy.options();
    if memchr::memchr_iter(b':', text).any(|at| text[at..].starts_with(b"://")) {
        return !options.allows_spaces() && has_space_inside(text);
    }
    let needs_no_scheme = options.default_scheme.is_some() || options.base.is_some();
    needs_no_scheme && has_space_inside(text) && policy.judge(text, |_| ()) == Err(Refusal::WhiteSpace)
}
