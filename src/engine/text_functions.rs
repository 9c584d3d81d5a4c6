//! The general call, from text to text. A new function needs a row in [`FUNCTIONS`], and no change to either binding.

use std::io::Write;

use super::policies::{self, Handle, with_policy};
use super::{byte_functions, command};
use crate::address::{self, Scope};
use crate::display::display;
use crate::policy::{Endpoint, ListUse, OptionError, Options, Policy, PublishedList};
use crate::url::Scheme;
use crate::{Buffer, Refusal, Reply, clean, memory, tld};

/// Takes its input, a policy and an empty output.
type TextFunction = fn(&str, Handle, &mut Buffer) -> Option<Reply>;

/// `lib/engine/core.js` learns each one's index from the first.
const FUNCTIONS: &[(&str, TextFunction)] = &[
    ("vocabulary", vocabulary),
    ("tlds", |_, _, out| reply(out, tld::all().collect::<Vec<_>>().join(" "))),
    ("unicodeVersion", |_, _, out| reply(out, env!("UNICODE_VERSION"))),
    ("fromPunycode", |label, _, out| reply(out, idna::punycode::decode_to_string(label)?)),
    ("hasRoom", |bytes, _, out| reply(out, bytes.parse().is_ok_and(memory::has_room))),
    ("copyPolicy", |_, policy, out| reply(out, policies::copy(policy))),
    ("setOption", set_option),
    ("setBase", |base, policy, out| {
        reply_with_error(policies::change(policy, |options| options.set("base", base)), out)
    }),
    ("shareOption", share_option),
    ("releasePolicy", release_policy),
    ("isPublicHostname", is_public_hostname),
    ("addressScope", address_scope),
    ("cleanUrl", |text, policy, out| {
        with_policy(policy, |policy| clean::clean(policy, text.as_bytes(), out))
    }),
    ("urlKey", |text, policy, out| with_policy(policy, |policy| clean::key(policy, text.as_bytes(), out))),
    ("displayUrl", |text, policy, out| with_policy(policy, |policy| display(policy, text.as_bytes(), out))),
    ("resolveBase", resolve_base),
    ("parseHostList", parse_host_list),
    ("hasPaths", |_, policy, out| reply(out, with_policy(policy, |policy| policy.options().has_paths()))),
    ("refusalMessage", refusal_message),
    ("checkEndpoint", check_endpoint),
    ("checkResolved", |input, policy, out| guard(Policy::check_resolved, input, policy, out)),
    ("checkRequest", |input, policy, out| guard(Policy::check_request, input, policy, out)),
    ("hideCredentials", command::hide_credentials),
    ("splitRows", command::split_rows),
    ("startRun", command::start_run),
    ("startFile", command::start_file),
    ("takeRecords", command::take_records),
];

/// Runs the function with that index. What it writes is UTF-8.
#[inline]
pub fn call(function: u32, input: &str, policy: Handle, out: &mut Buffer) -> Option<Reply> {
    FUNCTIONS[function as usize].1(input, policy, out)
}

fn reply(out: &mut Buffer, text: impl std::fmt::Display) -> Option<Reply> {
    assert!(write!(out, "{text}").is_ok(), "a buffer takes every write");
    Some(Reply::Written)
}

/// Splits an input of several fields, which line feeds separate. Only the last may hold more of them.
pub(super) fn fields<const COUNT: usize>(input: &str) -> [&str; COUNT] {
    let mut fields = input.splitn(COUNT, '\n');
    std::array::from_fn(|_| fields.next().expect("the caller gives every field"))
}

/// `Vocabulary` of `lib/engine/types.d.ts`. For plain ASCII, Rust's debug format is JSON.
fn vocabulary(_: &str, _: Handle, out: &mut Buffer) -> Option<Reply> {
    let describe = |&refusal: &Refusal| {
        let [any, http, https] =
            [None, Some(Scheme::Http), Some(Scheme::Https)].map(|only| Policy::message(only, refusal));
        [refusal.code(), any, http, https]
    };
    let refusals: Vec<_> = Refusal::ALL.iter().map(describe).collect();
    let functions: Vec<_> = FUNCTIONS.iter().map(|function| function.0).collect();
    let byte_functions: Vec<_> = byte_functions::names().collect();
    let (scopes, options) = (Scope::NAMES, Options::NAMES);
    reply(
        out,
        format_args!(
            r#"{{"refusals":{refusals:?},"scopes":{scopes:?},"options":{options:?},
            "functions":{functions:?},"byteFunctions":{byte_functions:?}}}"#
        ),
    )
}

fn set_option(input: &str, policy: Handle, out: &mut Buffer) -> Option<Reply> {
    let [name, value] = fields(input);
    reply_with_error(policies::change(policy, |options| options.set(name, value)), out)
}

fn share_option(input: &str, policy: Handle, out: &mut Buffer) -> Option<Reply> {
    let [name, source] = fields(input);
    let source = source.parse().expect("the source is a handle");
    let source = with_policy(source, |source| source.options().clone());
    reply_with_error(policies::change(policy, |options| options.share(name, &source)), out)
}

/// Nothing if all is well, and else JSON: the index of the bad entry, or the names of the options that conflict.
fn reply_with_error(result: Result<(), OptionError>, out: &mut Buffer) -> Option<Reply> {
    match result.err()? {
        OptionError::BadEntry(index) => reply(out, index),
        OptionError::Conflict(names) => reply(out, format_args!("{names:?}")),
        OptionError::UnknownName => panic!("the option table has a name that the core lacks"),
    }
}

fn release_policy(_: &str, policy: Handle, _: &mut Buffer) -> Option<Reply> {
    policies::release(policy);
    None
}

fn is_public_hostname(host: &str, policy: Handle, out: &mut Buffer) -> Option<Reply> {
    reply(out, with_policy(policy, |policy| policy.takes_host(host.as_bytes())))
}

fn address_scope(text: &str, _: Handle, out: &mut Buffer) -> Option<Reply> {
    reply(out, Scope::of(address::parse(text.as_bytes())?).name())
}

/// Each entry on a line, and then the skipped lines as JSON.
fn parse_host_list(input: &str, _: Handle, out: &mut Buffer) -> Option<Reply> {
    let [purpose, subdomains, text] = fields(input);
    let purpose =
        [("block", ListUse::Block), ("allow", ListUse::Allow)].into_iter().find(|known| known.0 == purpose);
    let (purpose, subdomains) = (purpose.map_or(ListUse::Unstated, |known| known.1), subdomains == "true");
    let PublishedList { mut entries, skipped } = PublishedList::parse(text, purpose, subdomains);
    memory::reserve(&mut entries, "[]".len() + skipped.len() * "4294967295, ".len());
    assert!(write!(entries, "{skipped:?}").is_ok(), "a vector takes every write");
    *out = Buffer::from_vec(entries);
    Some(Reply::Written)
}

/// The `href` of a URL under the policy's base, whatever else the policy says of it.
fn resolve_base(text: &str, policy: Handle, out: &mut Buffer) -> Option<Reply> {
    with_policy(policy, |policy| policy.parse(text.as_bytes(), |url| url.serialize(out)))
        .ok()
        .map(|_| Reply::Written)
}

fn refusal_message(code: &str, policy: Handle, out: &mut Buffer) -> Option<Reply> {
    let refusal = *Refusal::ALL.iter().find(|refusal| refusal.code() == code)?;
    reply(out, Policy::message(with_policy(policy, |policy| policy.options().only_scheme), refusal))
}

/// The host and port to connect to, as `example.com 443`, or else a refusal's code.
fn check_endpoint(input: &str, policy: Handle, out: &mut Buffer) -> Option<Reply> {
    let [protocol, port, host] = fields(input);
    match with_policy(policy, |policy| policy.check_endpoint(Endpoint { protocol, host, port }, out)) {
        Ok(port) => reply(out, format_args!(" {port}")),
        Err(refusal) => reply(out, refusal.code()),
    }
}

/// Checks an address or a request's target, which follows its endpoint. Gives `ok`, or else a refusal's code.
fn guard(
    check: fn(&Policy, Endpoint, &str) -> Result<(), Refusal>,
    input: &str,
    policy: Handle,
    out: &mut Buffer,
) -> Option<Reply> {
    let [protocol, port, host, rest] = fields(input);
    let verdict = with_policy(policy, |policy| check(policy, Endpoint { protocol, host, port }, rest));
    reply(out, verdict.map_or_else(Refusal::code, |()| "ok"))
}
