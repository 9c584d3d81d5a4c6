//! A policy's options as JavaScript passes them, and how each becomes a field of the core's `Options`.

use is_url_http_core::policy::{Parsed, add_each, wrong_part_of_entry};
use is_url_http_core::{ListUse, Notations, OptionError, Policy, Scheme, Schemeless, lists};

use crate::policies::{with_policy, with_policy_mut};
use crate::prelude::*;

/// A list whose entries each end in a line feed, in pieces. Passing each entry by itself would be far slower.
#[napi(object, object_to_js = false)]
#[cfg_attr(feature = "wasm", derive(Deserialize), serde(rename_all = "camelCase"))]
pub struct Entries {
    pub pieces: Pieces,
    pub count: u32,
}

/// Why an option was not set.
#[napi(object, object_from_js = false)]
#[cfg_attr(feature = "wasm", derive(Serialize), serde(rename_all = "camelCase"))]
pub struct OptionProblem {
    pub option: &'static str,
    /// The index of the entry that is malformed, which is 0 for a value that is no list. With none, `base` and
    /// `defaultScheme` are both set.
    pub bad_entry: Option<u32>,
}

/// Declares the options from rows of `"apiName" field: Type => path.in.core = reader;`.
macro_rules! options {
    ($($name:tt $field:ident: $kind:ident => $($path:ident).+ = $read:expr;)*) => {
        pub(crate) const NAMES: &[&str] = &[$($name),*];

        /// It must have no prototype, as inherited properties are read too.
        #[napi(object, object_to_js = false)]
        #[cfg_attr(feature = "wasm", derive(Deserialize))]
        pub struct PolicyOptions {
            $(
                #[napi(js_name = $name)]
                #[cfg_attr(feature = "wasm", serde(rename = $name))]
                pub $field: Option<$kind>,
            )*
        }

        fn set_all(policy: &mut Policy, given: &mut PolicyOptions) -> Result<(), OptionProblem> {
            $(if let Some(value) = given.$field.take() {
                let outcome = $read(value).and_then(|read| policy.change(|options| options.$($path).+ = read.into()));
                outcome.map_err(|error| problem($name, error))?;
            })*
            Ok(())
        }

        fn share(policy: &mut Policy, name: &str, source: &Policy) -> Result<(), OptionProblem> {
            $(if name == $name {
                let outcome = policy.change(|options| options.$($path).+.clone_from(&source.options().$($path).+));
                return outcome.map_err(|error| problem($name, error));
            })*
            panic!("lib/policy/option-table.js has an option that src/options.rs lacks")
        }
    };
}

options! {
    "base" base: Text => base = |url: Text| lists::base(url.as_bytes());
    "defaultScheme" default_scheme: String => default_scheme = one_of(SCHEMES);
    "schemes" schemes: Entries => only_scheme = list(only_scheme);
    "credentials" credentials: bool => credentials = Ok;
    "hosts" hosts: String => any_host = one_of(&[("well-formed", false), ("any", true)]);
    "extraTlds" extra_tlds: Entries => extra_tlds = list(lists::tlds);
    "spaces" spaces: bool => spaces = Ok;
    "strict" strict: bool => strict = Ok;
    "ports" ports: Entries => ports = list(lists::ports);
    "allowHosts" allow_hosts: Entries => allow_hosts = list(|hosts| lists::hosts(hosts, ListUse::Allow));
    "blockHosts" block_hosts: Entries => block_hosts = list(|hosts| lists::hosts(hosts, ListUse::Block));
    "trustHosts" trust_hosts: Entries => trust_hosts = list(|hosts| lists::hosts(hosts, ListUse::Allow));
    "network" network: String => public_network = one_of(&[("any", false), ("public", true)]);
    "allowAddresses" allow_addresses: Entries => allow_addresses = list(lists::addresses);
    "lookalikes" lookalikes: bool => lookalikes = Ok;
    "protectHosts" protect_hosts: Entries => protected_hosts = list(lists::protected_hosts);
    "unwrap" unwrap: bool => unwrap = Ok;
    "schemeless" schemeless: String => find.schemeless = one_of(SCHEMELESS);
    "refused" refused: bool => find.refused = Ok;
    "escapes" escapes: Entries => find.escapes = list(notations);
    "removeParams" remove_params: Entries => clean.remove_params = list(lists::site_params);
    "keepParams" keep_params: Entries => clean.keep_params = list(lists::site_params);
    "onlyParams" only_params: Entries => clean.only_params = list(lists::params);
    "sortQuery" sort_query: bool => clean.sort_query = Ok;
    "stripFragment" strip_fragment: bool => clean.strip_fragment = Ok;
    "stripTrailingSlash" strip_trailing_slash: bool => clean.strip_trailing_slash = Ok;
}

/// After a problem, the policy must be released.
#[napi(catch_unwind)]
#[cfg_attr(feature = "wasm", wasm_bindgen)]
pub fn set_options(policy: Handle, mut options: PolicyOptions) -> Option<OptionProblem> {
    with_policy_mut(policy, |policy| set_all(policy, &mut options)).err()
}

/// Takes an option from the policy `source`, with no copy of its list.
#[napi(catch_unwind)]
#[cfg_attr(feature = "wasm", wasm_bindgen)]
pub fn share_option(policy: Handle, name: String, source: Handle) -> Option<OptionProblem> {
    let source = with_policy(source, Policy::clone);
    with_policy_mut(policy, |policy| share(policy, &name, &source)).err()
}

/// For an entry that a list of hosts has refused: `port`, for example.
#[napi(catch_unwind)]
#[cfg_attr(feature = "wasm", wasm_bindgen)]
pub fn wrong_part(entry: Text) -> String {
    wrong_part_of_entry(&entry).into()
}

fn problem(option: &'static str, error: OptionError) -> OptionProblem {
    let bad_entry = match error {
        OptionError::BadEntry(index) => Some(index as u32),
        OptionError::BaseWithDefaultScheme => None,
    };
    OptionProblem { option, bad_entry }
}

const BAD_VALUE: OptionError = OptionError::BadEntry(0);
const SCHEMES: &[(&str, Scheme)] = &[("http", Scheme::Http), ("https", Scheme::Https)];
const SCHEMELESS: &[(&str, Schemeless)] = &[
    ("false", Schemeless::Never),
    ("www", Schemeless::Www),
    ("true", Schemeless::Likely),
    ("all", Schemeless::All),
];

fn one_of<T: Copy>(choices: &[(&str, T)]) -> impl Fn(String) -> Parsed<T> {
    move |given| choices.iter().find(|(name, _)| *name == given).map(|&(_, value)| value).ok_or(BAD_VALUE)
}

fn list<T>(read: fn(&str) -> Parsed<T>) -> impl Fn(Entries) -> Parsed<T> {
    move |Entries { pieces, count }| {
        let lines = join(pieces);
        // An entry that holds a line feed would be read as two.
        let line_count = memchr::memchr_iter(b'\n', lines.as_bytes()).count();
        if line_count == count as usize { read(&lines) } else { Err(BAD_VALUE) }
    }
}

/// Which of these names a list has.
fn chosen<const COUNT: usize>(names: [&str; COUNT], list: &str) -> Parsed<[bool; COUNT]> {
    let mut is_chosen = [false; COUNT];
    add_each(list, |entry| {
        is_chosen[names.iter().position(|&name| name == entry)?] = true;
        Some(())
    })?;
    Ok(is_chosen)
}

/// `None` if the list has both schemes.
fn only_scheme(list: &str) -> Parsed<Option<Scheme>> {
    match chosen(["http", "https"], list)? {
        [true, true] => Ok(None),
        [true, false] => Ok(Some(Scheme::Http)),
        [false, true] => Ok(Some(Scheme::Https)),
        [false, false] => Err(BAD_VALUE),
    }
}

fn notations(list: &str) -> Parsed<Notations> {
    let [html, json, markdown, defanged] = chosen(["html", "json", "markdown", "defanged"], list)?;
    Ok(Notations { html, json, markdown, defanged, ..Notations::NONE })
}
