//! A line that `--json` prints. A URL has the members that `checkUrl` gives, and a link those of `findUrls`.

use is_url_http_core::Refusal;
use is_url_http_core::policy::Policy;
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::forms::Forms;
use crate::reason::Reason;
use crate::settings::Settings;
use crate::terminal::Text;

pub(crate) struct JsonLine<'a> {
    pub(crate) file: Option<&'a str>,
    pub(crate) line: u64,
    pub(crate) subject: &'a Subject<'a>,
    pub(crate) forms: &'a Forms,
    pub(crate) settings: &'a Settings,
}

/// What the line is about.
pub(crate) enum Subject<'a> {
    Url {
        policy: &'a Policy,
        input: &'a [u8],
        verdict: Result<(), Reason>,
    },
    /// A URL that is refused, and cannot be printed.
    Unprintable {
        refusal: Refusal,
        message: &'a str,
    },
    Link {
        column: Option<usize>,
        place: [u64; 2],
        text: &'a [u8],
        href: Result<&'a [u8], Refusal>,
    },
}

impl Serialize for JsonLine<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut json = serializer.serialize_map(None)?;
        if let Some(file) = self.file {
            json.serialize_entry("file", file)?;
        }
        json.serialize_entry("line", &self.line)?;
        match *self.subject {
            Subject::Url { input, verdict: Ok(()), .. } => {
                json.serialize_entry("input", &Text(input))?;
                json.serialize_entry("ok", &true)?;
                self.forms.add_details(&mut json)?;
                self.forms.add_forms(self.settings, &mut json)?;
            }
            Subject::Url { policy, input, verdict: Err(reason) } => {
                json.serialize_entry("input", &Text(input))?;
                add_refusal(reason.describe(policy), &mut json)?;
                if let Some((name, value)) = reason.explanation(self.forms, input) {
                    json.serialize_entry(name, &Text(value))?;
                }
            }
            Subject::Unprintable { refusal, message } => {
                json.serialize_entry("input", &None::<&str>)?;
                add_refusal((refusal, message), &mut json)?;
            }
            Subject::Link { column, place: [start, end], text, href } => {
                if let Some(column) = column {
                    json.serialize_entry("column", &column)?;
                }
                json.serialize_entry("start", &start)?;
                json.serialize_entry("end", &end)?;
                json.serialize_entry("text", &Text(text))?;
                match href {
                    Ok(href) => {
                        json.serialize_entry("href", &Text(href))?;
                        self.forms.add_forms(self.settings, &mut json)?;
                    }
                    Err(refusal) => json.serialize_entry("code", refusal.code())?,
                }
            }
        }
        json.end()
    }
}

fn add_refusal<M: SerializeMap>((refusal, message): (Refusal, &str), json: &mut M) -> Result<(), M::Error> {
    json.serialize_entry("ok", &false)?;
    json.serialize_entry("code", refusal.code())?;
    json.serialize_entry("message", message)
}
