//! The general call, from text to text. A new function needs a row in [`FUNCTIONS`], and no change to either binding.

use std::io::Write;

use super::policies::{self, Handle, with_policy};
use super::{Reply, byte_functions};
use crate::address::{self, Scope};
use crate::display::display;
use crate::fast::Href;
use crate::policy::{OptionError, Options, PublishedList};
use crate::{Buffer, Refusal, clean, memory, redact, tld};

/// Takes its input, a policy and an empty output.
type Function = fn(&str, Handle, &mut Buffer) -> Reply;

/// `lib/core.js` learns each one's index from the first.
const FUNCTIONS: &[(&str, Function)] = &[
    ("vocabulary", vocabulary),
    ("tlds", |_, _, out| reply(out, tld::all().collect::<Vec<_>>().join(" "))),
    ("hasRoom", |bytes, _, _| yes_if(bytes.parse().is_ok_and(memory::has_room))),
    ("copyPolicy", |_, policy, out| reply(out, policies::copy(policy))),
    ("setOption", set_option),
    ("shareOption", share_option),
    ("releasePolicy", release_policy),
    ("isPublicHostname", is_public_hostname),
    ("addressScope", address_scope),
    ("cleanUrl", |text, policy, out| {
        with_policy(policy, |policy| clean::clean(policy, text.as_bytes(), out))
    }),
    ("urlKey", |text, policy, out| with_policy(policy, |policy| clean::key(policy, text.as_bytes(), out))),
    ("displayUrl", |text, policy, out| with_policy(policy, |policy| display(policy, text.as_bytes(), out))),
    ("lastTarget", last_target),
    ("parseHostList", |text, _, out| parse_host_list(text, false, out)),
    ("parseHostListWithSubdomains", |text, _, out| parse_host_list(text, true, out)),
    ("checkTarget", check_target),
    ("checkResolved", check_resolved),
    ("hideCredentials", |text, _, out| redact::hide_credentials(text, out).map(|()| Href::Written)),
];

/// Runs the function with that index. What it writes is UTF-8.
#[inline]
pub fn call(function: u32, input: &str, policy: Handle, out: &mut Buffer) -> Reply {
    FUNCTIONS[function as usize].1(input, policy, out)
}

fn reply(out: &mut Buffer, text: impl std::fmt::Display) -> Reply {
    assert!(write!(out, "{text}").is_ok(), "a buffer takes every write");
    Some(Href::Written)
}

fn yes_if(holds: bool) -> Reply {
    holds.then_some(Href::SameAsInput)
}

/// Splits an input of several fields, which line feeds separate. Only the last may hold more of them.
fn fields<const COUNT: usize>(input: &str) -> [&str; COUNT] {
    let mut fields = input.splitn(COUNT, '\n');
    std::array::from_fn(|_| fields.next().expect("the caller gives every field"))
}

/// `Vocabulary` of `lib/types.d.ts`. For plain ASCII, Rust's debug format is JSON.
fn vocabulary(_: &str, _: Handle, out: &mut Buffer) -> Reply {
    let refusals: Vec<_> = Refusal::ALL.iter().map(|refusal| [refusal.code(), refusal.message()]).collect();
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

fn set_option(input: &str, policy: Handle, out: &mut Buffer) -> Reply {
    let [name, value] = fields(input);
    reply_with_error(policies::change(policy, |options| options.set(name, value)), out)
}

fn share_option(input: &str, policy: Handle, out: &mut Buffer) -> Reply {
    let [name, source] = fields(input);
    let source = source.parse().expect("the source is a handle");
    let share = |options: &mut Options| with_policy(source, |source| options.share(name, source.options()));
    reply_with_error(policies::change(policy, share), out)
}

/// Nothing if all is well, and else JSON: the index of the bad entry, or the names of the options that conflict.
fn reply_with_error(result: Result<(), OptionError>, out: &mut Buffer) -> Reply {
    match result.err()? {
        OptionError::BadEntry(index) => reply(out, index),
        OptionError::Conflict(names) => reply(out, format_args!("{names:?}")),
        OptionError::UnknownName => panic!("the option table has a name that the core lacks"),
    }
}

fn release_policy(_: &str, policy: Handle, _: &mut Buffer) -> Reply {
    policies::release(policy);
    None
}

fn is_public_hostname(host: &str, policy: Handle, _: &mut Buffer) -> Reply {
    memory::ensure_room_to_parse(host.len());
    yes_if(with_policy(policy, |policy| policy.takes_host(host.as_bytes())))
}

fn address_scope(text: &str, _: Handle, out: &mut Buffer) -> Reply {
    memory::ensure_room_to_parse(text.len());
    reply(out, Scope::of(address::parse(text.as_bytes())?).name())
}

/// For the command, which reports why a redirect link is refused. Nothing if its target is in doubt.
fn last_target(text: &str, policy: Handle, out: &mut Buffer) -> Reply {
    reply(
        out,
        String::from_utf8_lossy(
            &with_policy(policy, |policy| clean::last_target(policy, text.as_bytes())).ok()?,
        ),
    )
}

/// Each entry on a line, and then the skipped lines as JSON.
fn parse_host_list(text: &str, subdomains: bool, out: &mut Buffer) -> Reply {
    let PublishedList { mut entries, skipped } = PublishedList::parse(text, subdomains);
    memory::reserve(&mut entries, "[]".len() + skipped.len() * "4294967295, ".len());
    assert!(write!(entries, "{skipped:?}").is_ok(), "a vector takes every write");
    *out = Buffer::from_vec(entries);
    Some(Href::Written)
}

/// The host and port to connect to, as `example.com 443`, or else a refusal's code.
fn check_target(input: &str, policy: Handle, out: &mut Buffer) -> Reply {
    let [protocol, port, host] = fields(input);
    memory::ensure_room_to_parse(input.len());
    match with_policy(policy, |policy| policy.check_target(protocol, host, port, out)) {
        Ok(port) => reply(out, format_args!(" {port}")),
        Err(refusal) => reply(out, refusal.code()),
    }
}

/// The address itself if it passes, or else a refusal's code.
fn check_resolved(address: &str, policy: Handle, out: &mut Buffer) -> Reply {
    match with_policy(policy, |policy| policy.check_resolved(address)) {
        Ok(()) => Some(Href::SameAsInput),
        Err(refusal) => reply(out, refusal.code()),
    }
}
