//! The general call, from text to text. A new function needs a row in [`FUNCTIONS`], and no change to either binding.
//! `shapes.rs` reads each request that has several parts, and writes each reply that is more than text.

use super::policies::{self, Handle, with_policy, with_policy_mut};
use super::shapes::{
    self, Blocked, HttpRequest, ListToParse, OptionToSet, OptionToShare, ResolvedAddress,
    reply_option_problem, reply_text, reply_verdict, reply_yes_or_no,
};
use super::{byte_functions, command, pieces, sites};
use is_url_http_core::address::{self, Scope};
use is_url_http_core::display::display;
use is_url_http_core::policy::{OptionError, PublishedList, wrong_part_of_entry};
use is_url_http_core::{Buffer, Refusal, Reply, clean, memory, tld};

/// Takes its input, a policy and an empty output.
pub(super) type TextFunction = fn(&str, Handle, &mut Buffer) -> Option<Reply>;

/// JavaScript calls each by its index, which it learns from `vocabulary`. So that one must stay first.
const FUNCTIONS: &[(&str, TextFunction)] = &[
    ("vocabulary", vocabulary),
    ("tlds", |_, _, out| reply_text(tld::all().collect::<Vec<_>>().join(" "), out)),
    ("unicodeVersion", |_, _, out| reply_text(is_url_http_core::UNICODE_VERSION, out)),
    ("fromPunycode", |label, _, out| reply_text(idna::punycode::decode_to_string(label)?, out)),
    ("hasRoom", |bytes, _, _| reply_yes_or_no(bytes.parse().is_ok_and(memory::has_room))),
    ("firstPiece", first_piece),
    ("nextPiece", next_piece),
    ("callWithPieces", call_with_pieces),
    ("copyPolicy", |_, policy, out| reply_text(policies::copy(policy), out)),
    ("setOption", set_option),
    ("setBase", set_base),
    ("shareOption", share_option),
    ("releasePolicy", release_policy),
    ("wrongPartOfEntry", |entry, _, out| reply_text(wrong_part_of_entry(entry), out)),
    ("isPublicHostname", is_public_hostname),
    ("addressScope", address_scope),
    ("cleanUrl", |text, policy, out| {
        with_policy(policy, |policy| clean::clean(policy, text.as_bytes(), out))
    }),
    ("urlKey", |text, policy, out| with_policy(policy, |policy| clean::key(policy, text.as_bytes(), out))),
    ("displayUrl", |text, policy, out| with_policy(policy, |policy| display(policy, text.as_bytes(), out))),
    ("setSuffixes", sites::set_suffixes),
    ("resolveBase", resolve_base),
    ("parseHostList", parse_host_list),
    ("hasPaths", |_, policy, _| reply_yes_or_no(with_policy(policy, |policy| policy.options().has_paths()))),
    ("refusalMessage", refusal_message),
    ("checkEndpoint", check_endpoint),
    ("checkResolved", check_resolved),
    ("checkRequest", check_request),
    ("checkHostHeader", check_host_header),
    ("trustsRequest", trusts_request),
    ("blockingEntry", blocking_entry),
];

/// Those of the command come after the others.
#[inline]
fn all() -> impl Iterator<Item = &'static (&'static str, TextFunction)> {
    FUNCTIONS.iter().chain(command::TEXT_FUNCTIONS)
}

/// Runs the function with that index. What it writes is UTF-8.
#[inline]
pub fn call(function: u32, input: &str, policy: Handle, out: &mut Buffer) -> Option<Reply> {
    let (_, run) = all().nth(function as usize).expect("the index is from the vocabulary");
    run(input, policy, out)
}

fn vocabulary(_: &str, _: Handle, out: &mut Buffer) -> Option<Reply> {
    let functions: Vec<_> = all().map(|&(name, _)| name).collect();
    let byte_functions: Vec<_> = byte_functions::names().collect();
    shapes::reply_vocabulary(&functions, &byte_functions, out)
}

/// Drops any pieces of a request that was never finished.
fn first_piece(piece: &str, policy: Handle, out: &mut Buffer) -> Option<Reply> {
    pieces::take();
    next_piece(piece, policy, out)
}

fn next_piece(piece: &str, _: Handle, _: &mut Buffer) -> Option<Reply> {
    pieces::add(piece);
    None
}

/// Runs the function with that index on the joined pieces.
fn call_with_pieces(index: &str, policy: Handle, out: &mut Buffer) -> Option<Reply> {
    call(index.parse().expect("the input is an index"), &pieces::take(), policy, out)
}

fn set_option(input: &str, policy: Handle, out: &mut Buffer) -> Option<Reply> {
    let OptionToSet { name, value, entry_count } = shapes::read(input);
    // An entry that holds a line feed would be read as two.
    if entry_count.is_some_and(|count| count != memchr::memchr_iter(b'\n', value.as_bytes()).count()) {
        return reply_option_problem(Err(OptionError::BadEntry(0)), out);
    }
    let outcome = with_policy_mut(policy, |policy| policy.change(|options| options.set(name, value)));
    reply_option_problem(outcome, out)
}

/// [`set_option`] with no request to write and read, as a crawler sets a base for each page.
fn set_base(base: &str, policy: Handle, out: &mut Buffer) -> Option<Reply> {
    reply_option_problem(with_policy_mut(policy, |policy| policy.set_base(base)), out)
}

fn share_option(input: &str, policy: Handle, out: &mut Buffer) -> Option<Reply> {
    let OptionToShare { name, source } = shapes::read(input);
    let source = with_policy(source, |source| source.options().clone());
    let outcome = with_policy_mut(policy, |policy| policy.change(|options| options.share(name, &source)));
    reply_option_problem(outcome, out)
}

fn release_policy(_: &str, policy: Handle, _: &mut Buffer) -> Option<Reply> {
    policies::release(policy);
    None
}

fn is_public_hostname(host: &str, policy: Handle, _: &mut Buffer) -> Option<Reply> {
    reply_yes_or_no(with_policy(policy, |policy| policy.takes_host(host.as_bytes())))
}

fn address_scope(text: &str, _: Handle, out: &mut Buffer) -> Option<Reply> {
    let address = address::parse(text.as_bytes())?;
    reply_text(Scope::of(address).name(), out)
}

fn parse_host_list(input: &str, _: Handle, out: &mut Buffer) -> Option<Reply> {
    let ListToParse { purpose, subdomains, longest_reply, text } = shapes::read(input);
    shapes::reply_host_list(PublishedList::parse(text, purpose, subdomains), longest_reply, out)
}

/// The `href` of a URL under the policy's base, whatever else the policy says of it.
fn resolve_base(text: &str, policy: Handle, out: &mut Buffer) -> Option<Reply> {
    with_policy(policy, |policy| policy.parse(text.as_bytes(), |url| url.serialize(out))).ok()?;
    Some(Reply::Written)
}

fn refusal_message(code: &str, policy: Handle, out: &mut Buffer) -> Option<Reply> {
    let refusal = *Refusal::ALL.iter().find(|refusal| refusal.code() == code)?;
    reply_text(with_policy(policy, |policy| policy.wording().message(refusal)), out)
}

fn check_endpoint(input: &str, policy: Handle, out: &mut Buffer) -> Option<Reply> {
    let mut host = Buffer::new();
    match with_policy(policy, |policy| policy.check_endpoint(shapes::read(input), &mut host)) {
        Ok(port) => shapes::reply_destination(&host, port, out),
        Err(refusal) => reply_verdict(Err(refusal), out),
    }
}

fn check_resolved(input: &str, policy: Handle, out: &mut Buffer) -> Option<Reply> {
    let ResolvedAddress { endpoint, address } = shapes::read(input);
    reply_verdict(with_policy(policy, |policy| policy.check_resolved(endpoint, address)), out)
}

fn check_request(input: &str, policy: Handle, out: &mut Buffer) -> Option<Reply> {
    let HttpRequest { endpoint, target } = shapes::read(input);
    reply_verdict(with_policy(policy, |policy| policy.check_request(endpoint, target)), out)
}

fn check_host_header(input: &str, policy: Handle, out: &mut Buffer) -> Option<Reply> {
    let HttpRequest { endpoint, target } = shapes::read(input);
    reply_verdict(with_policy(policy, |policy| policy.check_host_header(endpoint, target)), out)
}

fn trusts_request(input: &str, policy: Handle, _: &mut Buffer) -> Option<Reply> {
    let HttpRequest { endpoint, target } = shapes::read(input);
    reply_yes_or_no(with_policy(policy, |policy| policy.trusts_request(endpoint, target)))
}

fn blocking_entry(input: &str, policy: Handle, out: &mut Buffer) -> Option<Reply> {
    let Blocked { request: HttpRequest { endpoint, target }, address } = shapes::read(input);
    with_policy(policy, |policy| policy.explain_block(endpoint, target, address, out))?;
    Some(Reply::Written)
}
