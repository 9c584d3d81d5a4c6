//! Judges an argument, a line or a cell as one URL.

use super::report::{Frame, Report, Trouble};
use crate::Refusal;
use crate::lines::InputLine;
use crate::policy::Policy;
use crate::url::input;
use crate::vector::{self, Vector, WIDTH};

/// The parser would drop it, and make `https://example.company` of `https://example.com<TAB>pany`.
const HAS_BREAK: &str = "There is a tab or a line break inside the URL.";

impl Report {
    pub(super) fn add_url(&mut self, policy: &Policy, given: InputLine, frame: Frame) {
        let Trimmed { line, has_break } = match trim(given) {
            Ok(trimmed) => trimmed,
            Err(trouble) => return self.add_unprintable(trouble),
        };
        let url = if matches!(frame, Frame::Argument) { given } else { line };
        let (settings, text) = (self.settings, url.text());
        let is_row = matches!(frame, Frame::Cell { .. }) && !settings.only_cell;

        // A refusal is left out where only a yes or no is needed.
        let verdict = match frame {
            Frame::Line if text.is_empty() => return,
            // Under a base, an empty cell would pass as a link to the page itself.
            Frame::Cell { .. } if text.is_empty() => Err(Some(Refusal::Empty)),
            _ if has_break => Err(Some(Refusal::NotStrict)),
            _ if settings.needs_only_verdicts() => policy.test(&url).then_some(()).ok_or(None),
            _ => match self.forms.judge(policy, &settings, text) {
                Err(Refusal::TooLong) => return self.add_unprintable(Trouble::TooLong),
                Ok(()) if is_row && settings.host && settings.prints && may_be_formula(self.forms.host()) => {
                    return self.add_unprintable(Trouble::Formula);
                }
                verdict => verdict.map_err(Some),
            },
        };
        if has_break && !matches!(frame, Frame::Cell { .. }) && !self.has_told_of_break {
            self.has_told_of_break = true;
            self.tell(Trouble::HasBreak, 0);
        }

        let is_accepted = verdict.is_ok();
        *(if is_accepted { &mut self.totals.accepted } else { &mut self.totals.refused }) += 1;
        let is_shown = is_accepted != settings.invert;
        let printed = self.print(text, &frame, is_accepted, is_shown);
        if settings.records {
            self.record(printed, (text, is_accepted, is_shown), &|forms, json| {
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

    /// Counts a URL as refused that not even `--invert` prints.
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
    let unusual = vector::mask(&vector::padded(line.rest), |lanes| lanes.within(b'!', b'~').inverted());
    if line.length < WIDTH && unusual & vector::first(line.length) == 0 {
        return Ok(Trimmed { line, has_break: false });
    }
    if input::is_too_long(line.text()) {
        return Err(Trouble::TooLong);
    }
    let is_space =
        |character: char| character == '\u{feff}' || character.is_whitespace() && character != '\u{85}';
    let from_start = str::from_utf8(line.text()).or(Err(Trouble::NotDecoded))?.trim_start_matches(is_space);
    let line = InputLine {
        rest: &line.rest[line.length - from_start.len()..],
        length: from_start.trim_end_matches(is_space).len(),
    };
    Ok(Trimmed { line, has_break: memchr::memchr3(b'\t', b'\n', b'\r', line.text()).is_some() })
}

/// Only `--hosts any` lets such a host in. Its site may start at any label, and quotes do not stop a spreadsheet.
fn may_be_formula(host: &[u8]) -> bool {
    host.split(|&byte| byte == b'.').any(|label| matches!(label, [b'=' | b'+' | b'-', ..]))
}
