//! A line that `--json` prints. A URL has the members that `checkUrl` gives, and a link those of `findUrls`.

use is_url_http_core::Refused;
use is_url_http_core::policy::Policy;
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::forms::Forms;
use crate::redact::without_password;
use crate::settings::Settings;
use crate::terminal::Text;
use crate::trouble::Reason;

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
        /// `None` if it is not text, or is too long.
        input: Option<&'a [u8]>,
        verdict: Result<(), Reason>,
    },
    Link {
        column: Option<usize>,
        place: [u64; 2],
        text: &'a [u8],
        href: Result<&'a [u8], Refused<'a>>,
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
            Subject::Url { policy, input, verdict } => {
                // An accepted URL is known to have no password, whatever its path looks like.
                let may_have_password = verdict.is_err() || self.forms.has_credentials();
                let hidden = input.filter(|_| may_have_password).map(without_password);
                json.serialize_entry("input", &hidden.as_deref().or(input).map(Text))?;
                json.serialize_entry("ok", &verdict.is_ok())?;
                if let Err(reason) = verdict {
                    let (code, message) = reason.describe(policy);
                    json.serialize_entry("code", &Text(code.as_bytes()))?;
                    json.serialize_entry("message", &Text(message.as_bytes()))?;
                    if let Some((name, value)) = self.forms.explanation(reason) {
                        json.serialize_entry(name, &Text(&without_password(value)))?;
                    }
                } else {
                    self.forms.add_details(&mut json)?;
                    self.forms.add_forms(self.settings, &mut json)?;
                }
            }
            Subject::Link { column, place: [start, end], text, href } => {
                if let Some(column) = column {
                    json.serialize_entry("column", &column)?;
                }
                json.serialize_entry("start", &start)?;
                json.serialize_entry("end", &end)?;
                let hidden = href.is_err().then(|| without_password(text));
                json.serialize_entry("text", &Text(hidden.as_deref().unwrap_or(text)))?;
                match href {
                    Ok(href) => {
                        json.serialize_entry("href", &Text(href))?;
                        self.forms.add_forms(self.settings, &mut json)?;
                    }
                    Err(Refused { refusal, entry }) => {
                        json.serialize_entry("code", refusal.code())?;
                        if !entry.is_empty() {
                            json.serialize_entry("entry", &Text(entry))?;
                        }
                    }
                }
            }
        }
        json.end()
    }
}
