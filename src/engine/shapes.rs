//! What the general calls take and give. Only this file and `lib/engine/` know how that is written as text.
//!
//! A request with several parts has a line for each named field, an empty line, and a body that may hold anything:
//!
//! ```text
//! use=block
//! subdomains=true
//!
//! example.com
//! ```
//!
//! A reply is plain text, a yes or no, or JSON. A request that lacks a field is a bug in `lib/engine/`, and panics.

use std::fmt::Display;
use std::io::Write;

use super::policies::Handle;
use is_url_http_command::json::Json;
use is_url_http_command::{FileSettings, Format, Settings, TableSettings};
use is_url_http_core::address::Scope;
use is_url_http_core::policy::{Endpoint, ListUse, OptionError, Options, PublishedList, Wording};
use is_url_http_core::{Buffer, Refusal, Reply, memory};

/// A request, split into its fields and its body.
pub(super) struct Request<'a> {
    fields: &'a str,
    body: &'a str,
}

impl<'a> Request<'a> {
    fn split(input: &'a str) -> Self {
        let length = input.as_bytes().windows(2).position(|pair| pair == b"\n\n");
        let (fields, rest) = input.split_at(length.expect("an empty line ends the fields"));
        Self { fields, body: &rest["\n\n".len()..] }
    }

    fn optional_text(&self, name: &str) -> Option<&'a str> {
        self.fields.split('\n').find_map(|field| field.strip_prefix(name)?.strip_prefix('='))
    }

    fn has(&self, name: &str) -> bool {
        self.optional_text(name).is_some()
    }

    fn text(&self, name: &str) -> &'a str {
        self.optional_text(name).unwrap_or_else(|| malformed(name))
    }

    fn optional_body(&self) -> Option<String> {
        (!self.body.is_empty()).then(|| self.body.into())
    }

    fn flag(&self, name: &str) -> bool {
        self.text(name).parse().unwrap_or_else(|_| malformed(name))
    }

    fn optional_number(&self, name: &str) -> Option<usize> {
        self.optional_text(name).map(|text| text.parse().unwrap_or_else(|_| malformed(name)))
    }

    fn number(&self, name: &str) -> usize {
        self.optional_number(name).unwrap_or_else(|| malformed(name))
    }
}

#[cold]
fn malformed(name: &str) -> ! {
    panic!("the field `{name}` is missing or malformed: compare lib/engine/ with src/engine/shapes.rs")
}

/// What a request can be read as.
pub(super) trait Shape<'a> {
    fn of(request: &Request<'a>) -> Self;
}

/// Reads a request as the shape that its function takes.
pub(super) fn read<'a, T: Shape<'a>>(input: &'a str) -> T {
    T::of(&Request::split(input))
}

/// An option to set. `value` is as [`Options::set`] takes it.
pub(super) struct OptionToSet<'a> {
    pub(super) name: &'a str,
    pub(super) value: &'a str,
    /// For a list, how many entries the caller gave.
    pub(super) entry_count: Option<usize>,
}

impl<'a> Shape<'a> for OptionToSet<'a> {
    fn of(request: &Request<'a>) -> Self {
        Self {
            name: request.text("name"),
            value: request.body,
            entry_count: request.optional_number("entries"),
        }
    }
}

/// An option to take from another policy.
pub(super) struct OptionToShare<'a> {
    pub(super) name: &'a str,
    pub(super) source: Handle,
}

impl<'a> Shape<'a> for OptionToShare<'a> {
    fn of(request: &Request<'a>) -> Self {
        Self { name: request.text("name"), source: request.number("source") as Handle }
    }
}

/// The arguments of `parseHostList`.
pub(super) struct ListToParse<'a> {
    pub(super) purpose: ListUse,
    pub(super) subdomains: bool,
    /// How long a string V8's heap has room for.
    pub(super) longest_reply: usize,
    pub(super) text: &'a str,
}

impl<'a> Shape<'a> for ListToParse<'a> {
    fn of(request: &Request<'a>) -> Self {
        let purpose = match request.text("use") {
            "block" => ListUse::Block,
            "allow" => ListUse::Allow,
            _ => malformed("use"),
        };
        Self {
            purpose,
            subdomains: request.flag("subdomains"),
            longest_reply: request.number("longestReply"),
            text: request.body,
        }
    }
}

impl<'a> Shape<'a> for Endpoint<'a> {
    fn of(request: &Request<'a>) -> Self {
        Self { protocol: request.text("protocol"), host: request.text("host"), port: request.text("port") }
    }
}

/// An address that the lookup gave for an endpoint.
pub(super) struct ResolvedAddress<'a> {
    pub(super) endpoint: Endpoint<'a>,
    pub(super) address: &'a str,
}

impl<'a> Shape<'a> for ResolvedAddress<'a> {
    fn of(request: &Request<'a>) -> Self {
        Self { endpoint: Endpoint::of(request), address: request.body }
    }
}

/// An HTTP request to an endpoint. `target` is as its request line has it, such as `/a?b`.
pub(super) struct HttpRequest<'a> {
    pub(super) endpoint: Endpoint<'a>,
    pub(super) target: &'a str,
}

impl<'a> Shape<'a> for HttpRequest<'a> {
    fn of(request: &Request<'a>) -> Self {
        Self { endpoint: Endpoint::of(request), target: request.body }
    }
}

/// What the guard has refused as blocked. The body is the request's target, if there was a request.
pub(super) struct Blocked<'a> {
    pub(super) request: HttpRequest<'a>,
    /// The address that the lookup gave, if that is what was refused.
    pub(super) address: Option<&'a str>,
}

impl<'a> Shape<'a> for Blocked<'a> {
    fn of(request: &Request<'a>) -> Self {
        Self { request: HttpRequest::of(request), address: request.optional_text("address") }
    }
}

/// The command's requests have a field for each flag that was given, under the flag's name.
impl Shape<'_> for Settings {
    fn of(request: &Request) -> Self {
        let format = match (request.has("count"), request.has("json")) {
            (true, is_json) => Format::Count { is_json },
            (false, true) => Format::Json,
            (false, false) => Format::Text,
        };
        Self {
            find: request.has("find"),
            refused: request.has("refused"),
            invert: request.has("invert"),
            normalize: request.has("normalize"),
            clean: request.has("clean"),
            key: request.has("key"),
            display: request.has("display"),
            host: request.has("host"),
            site: request.has("site"),
            unique: request.has("unique"),
            only_cell: request.has("only-cell"),
            format,
            has_arguments: request.flag("hasArguments"),
            is_terminal: request.flag("isTerminal"),
            limit: request.optional_number("limit"),
        }
    }
}

/// The body is the column.
impl Shape<'_> for TableSettings {
    fn of(request: &Request) -> Self {
        Self {
            column: request.optional_body(),
            delimiter: request.optional_number("delimiter").map(|delimiter| delimiter as u8),
            has_header: (request.has("header") || request.has("no-header")).then(|| request.has("header")),
        }
    }
}

/// The body is the name.
impl Shape<'_> for FileSettings {
    fn of(request: &Request) -> Self {
        Self {
            name: request.optional_body(),
            encoding: request.text("encoding").to_ascii_uppercase(),
            has_mark: request.flag("hasMark"),
            is_table: request.flag("isTable"),
            is_tsv: request.flag("isTsv"),
            has_stated_escapes: request.flag("hasStatedEscapes"),
        }
    }
}

pub(super) fn reply_text(text: impl Display, out: &mut Buffer) -> Option<Reply> {
    assert!(write!(out, "{text}").is_ok(), "a buffer takes every write");
    Some(Reply::Written)
}

/// Hands over text that may be large, with no copy.
pub(super) fn reply_owned(text: Vec<u8>, out: &mut Buffer) -> Option<Reply> {
    *out = Buffer::from_vec(text);
    Some(Reply::Written)
}

/// As in the hot calls, yes is the input itself and no is `undefined`. Neither makes a new string.
pub(super) fn reply_yes_or_no(is_yes: bool) -> Option<Reply> {
    is_yes.then_some(Reply::SameAsInput)
}

/// Nothing if the option was set, and else `{"badEntry":2}` or `{"conflict":["base","defaultScheme"]}`.
pub(super) fn reply_option_problem(result: Result<(), OptionError>, out: &mut Buffer) -> Option<Reply> {
    match result.err()? {
        OptionError::BadEntry(index) => reply_text(format_args!(r#"{{"badEntry":{index}}}"#), out),
        OptionError::Conflict(names) => reply_text(format_args!(r#"{{"conflict":{names:?}}}"#), out),
        OptionError::UnknownName => {
            panic!("lib/policy/option-table.js has an option that src/policy/options.rs lacks")
        }
    }
}

/// `{"ok":true}`, or `{"ok":false,"code":"NOT_PUBLIC"}`.
pub(super) fn reply_verdict(verdict: Result<(), Refusal>, out: &mut Buffer) -> Option<Reply> {
    match verdict {
        Ok(()) => reply_text(r#"{"ok":true}"#, out),
        Err(refusal) => reply_text(format_args!(r#"{{"ok":false,"code":"{}"}}"#, refusal.code()), out),
    }
}

/// `{"ok":true,"host":"example.com","port":443}`
pub(super) fn reply_destination(host: &[u8], port: u16, out: &mut Buffer) -> Option<Reply> {
    let mut reply = Vec::new();
    let mut json = Json(&mut reply);
    json.open("", b'{').literal("ok", "true").text("host", host).number("port", port.into()).close(b'}');
    reply_owned(reply, out)
}

/// Each entry on a line, and last the numbers of the skipped lines, as in `[3, 7]`. The entries are not JSON, because
/// that would take a second copy of a list that may be huge. Nothing if the reply would be too long.
pub(super) fn reply_host_list(list: PublishedList, longest: usize, out: &mut Buffer) -> Option<Reply> {
    let PublishedList { mut entries, skipped } = list;
    memory::reserve(&mut entries, "[]".len() + skipped.len() * "4294967295, ".len());
    assert!(write!(entries, "{skipped:?}").is_ok(), "a vector takes every write");
    if entries.len() > longest { None } else { reply_owned(entries, out) }
}

/// `Vocabulary` of `lib/engine/types.d.ts`. For plain ASCII, Rust's debug format is JSON.
pub(super) fn reply_vocabulary(
    functions: &[&str],
    byte_functions: &[&str],
    out: &mut Buffer,
) -> Option<Reply> {
    let describe = |&refusal: &Refusal| -> Vec<_> {
        let messages = Wording::all().map(|wording| wording.message(refusal));
        [refusal.code()].into_iter().chain(messages).collect()
    };
    let refusals: Vec<_> = Refusal::ALL.iter().map(describe).collect();
    let scopes = Scope::NAMES;
    let options = Options::NAMES;
    reply_text(
        format_args!(
            r#"{{"refusals":{refusals:?},"scopes":{scopes:?},"options":{options:?},
            "functions":{functions:?},"byteFunctions":{byte_functions:?}}}"#
        ),
        out,
    )
}
