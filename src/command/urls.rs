//! Judges an argument, a line or a cell as one URL.

use super::report::{Frame, Outcome, Report, Trouble};
use crate::Refusal;
use crate::lines::InputLine;
use crate::policy::Policy;
use crate::url::input;
use crate::vector::{self, Vector, WIDTH};

/// The command refuses such a URL, because the parser would drop the tab and read `https://example.com<TAB>pany` as
/// `https://example.company`.
const HAS_BREAK: &str = "There is a tab or a line break inside the URL.";

impl Report {
    pub(super) fn add_url(&mut self, policy: &Policy, given: InputLine, frame: Frame) {
        let Trimmed { line, has_break } = match trim(given) {
            Ok(trimmed) => trimmed,
            Err(trouble) => return self.add_unprintable(trouble),
        };
        let url = if matches!(frame, Frame::Argument) { given } else { line };
        let text = url.text();
        let settings = self.settings;
        let is_cell = matches!(frame, Frame::Cell { .. });
        if matches!(frame, Frame::Line) && text.is_empty() {
            return;
        }

        // `Err(None)` is a refusal whose reason was not worked out, as only a yes or no is needed.
        let verdict = if is_cell && text.is_empty() {
            // Under a base, an empty cell would pass as a link to the page itself.
            Err(Some(Refusal::Empty))
        } else if has_break {
            Err(Some(Refusal::NotStrict))
        } else if settings.needs_only_verdicts() {
            if policy.test(&url) { Ok(()) } else { Err(None) }
        } else {
            let prints_host_in_row = is_cell && !settings.only_cell && settings.host && settings.prints;
            match self.forms.judge(policy, &settings, text) {
                Err(Refusal::TooLong) => return self.add_unprintable(Trouble::TooLong),
                Ok(()) if prints_host_in_row && may_be_formula(self.forms.host()) => {
                    return self.add_unprintable(Trouble::Formula);
                }
                verdict => verdict.map_err(Some),
            }
        };
        if has_break && !is_cell && !self.has_told_of_break {
            self.has_told_of_break = true;
            self.tell(Trouble::HasBreak, 0);
        }

        let is_accepted = verdict.is_ok();
        if is_accepted {
            self.totals.accepted += 1;
        } else {
            self.totals.refused += 1;
        }
        let outcome = Outcome { is_accepted, is_shown: is_accepted != settings.invert };
        let printed = self.print(text, &frame, outcome);
        if settings.records {
            self.record(printed, text, outcome, &|forms, json| {
                json.text("input", text).value("ok", is_accepted);
                let Err(Some(refusal)) = verdict else { return forms.write_details(json) };
                let message = if has_break { HAS_BREAK } else { forms.message(policy, refusal) };
                json.text("code", refusal.code().as_bytes()).text("message", message.as_bytes());
                if !has_break && !text.is_empty() {
                    forms.write_explanation(refusal, json);
                }
            });
        }
    }

    /// Counts a URL as refused and reports why. It is not printed, even under `--invert`.
    pub(super) fn add_unprintable(&mut self, trouble: Trouble) {
        self.totals.refused += 1;
        self.tell(trouble, 0);
    }
}

struct Trimmed<'a> {
    line: InputLine<'a>,
    /// Whether a tab or a line end is left inside.
    has_break: bool,
}

/// Drops the white space around a line, as JavaScript's `trim` does.
#[inline(always)]
fn trim(line: InputLine) -> Result<Trimmed, Trouble> {
    // Most lines are short and all visible ASCII, and so have nothing to trim or decode.
    let unusual = vector::mask(&vector::padded(line.rest), |lanes| lanes.within(b'!', b'~').inverted());
    if line.length < WIDTH && unusual & vector::first(line.length) == 0 {
        return Ok(Trimmed { line, has_break: false });
    }
    if input::is_too_long(line.text()) {
        return Err(Trouble::TooLong);
    }
    // Unlike Rust, JavaScript counts U+FEFF as white space, and does not count U+0085.
    let is_space =
        |character: char| character == '\u{feff}' || (character.is_whitespace() && character != '\u{85}');
    let Ok(text) = str::from_utf8(line.text()) else { return Err(Trouble::NotDecoded) };
    let from_start = text.trim_start_matches(is_space);
    let line = InputLine {
        rest: &line.rest[line.length - from_start.len()..],
        length: from_start.trim_end_matches(is_space).len(),
    };
    Ok(Trimmed { line, has_break: memchr::memchr3(b'\t', b'\n', b'\r', line.text()).is_some() })
}

/// Whether a spreadsheet might run the host as a formula, as it would `=1+1`, even in quotes. Only `--hosts any`
/// accepts such a host. Every label is checked, because `--site` may print the host from any label on.
fn may_be_formula(host: &[u8]) -> bool {
    host.split(|&byte| byte == b'.').any(|label| matches!(label, [b'=' | b'+' | b'-', ..]))
}
