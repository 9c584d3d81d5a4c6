//! Every option: its name in the API, its type, its default, and how it is read from text.
//!
//! `lib/policy/option-table.js` has the same names, and has checked each value's JavaScript type.

use super::entry::ListUse;
use super::host_list::HostList;
use super::host_set::HostSet;
use super::option_error::{OptionError, Parsed, add_each};
use super::param_list::ParamList;
use super::protected_hosts::ProtectedHosts;
use super::{DEFAULT, entry};
use crate::Buffer;
use crate::host::labels;
use crate::memory::{self, Shared};
use crate::name_set::{Covers, NameSet};
use crate::url::{Base, Scheme, input};

/// Declares [`Options`] from rows of `"apiName" field: Type = default, read by function;`. The first group holds the
/// options of the verdict. Each later group is for another job, and becomes a struct of its own.
macro_rules! options {
    (
        verdict {
            $(
                $(#[$doc:meta])+
                $name:literal $field:ident: $kind:ty = $default:expr, read by $read:expr;
            )*
        }
        $(
            $(#[$about:meta])+
            $job:ident: $Job:ident {
                $(
                    $(#[$job_doc:meta])+
                    $job_name:literal $job_field:ident: $job_kind:ty = $job_default:expr, read by $job_read:expr;
                )*
            }
        )*
    ) => {
        /// What a policy is made from. A clone shares its lists.
        #[derive(Clone, Debug)]
        pub struct Options {
            $($(#[$doc])+ pub $field: $kind,)*
            $($(#[$about])+ pub $job: $Job,)*
        }

        $(
            $(#[$about])+
            #[derive(Clone, Debug)]
            pub struct $Job {
                $($(#[$job_doc])+ pub $job_field: $job_kind,)*
            }

            impl $Job {
                /// The names of these options in the API.
                pub const NAMES: &[&str] = &[$($job_name,)*];
            }
        )*

        impl Options {
            /// The default rule.
            pub const DEFAULT: Self = Self {
                $($field: $default,)*
                $($job: $Job { $($job_field: $job_default,)* },)*
            };
            /// The names in the API.
            pub const NAMES: &[&str] = &[$($name,)* $($($job_name,)*)*];
            /// The names of the options that have a part in a verdict.
            pub const VERDICT_NAMES: &[&str] = &[$($name,)*];

            /// Reads one option from text. Each entry of a list ends in a line feed.
            pub fn set(&mut self, name: &str, text: &str) -> Result<(), OptionError> {
                match name {
                    $($name => self.$field = $read(text)?.into(),)*
                    $($($job_name => self.$job.$job_field = $job_read(text)?.into(),)*)*
                    _ => return Err(OptionError::UnknownName),
                }
                Ok(())
            }

            /// Takes one option from `other`, with no copy of its list.
            pub fn share(&mut self, name: &str, other: &Self) -> Result<(), OptionError> {
                match name {
                    $($name => self.$field.clone_from(&other.$field),)*
                    $($($job_name => self.$job.$job_field.clone_from(&other.$job.$job_field),)*)*
                    _ => return Err(OptionError::UnknownName),
                }
                Ok(())
            }
        }
    };
}

options! {
    verdict {
        /// What relative input is resolved against.
        "base" base: Option<Shared<Base>> = None, read by read_base;
        /// The scheme for typed input that has none.
        "defaultScheme" default_scheme: Option<Scheme> = None, read by read_scheme;
        /// The scheme that is allowed, if only one is.
        "schemes" only_scheme: Option<Scheme> = None, read by read_only_scheme;
        /// Whether a user name and password are allowed.
        "credentials" credentials: bool = false, read by read_flag;
        /// Whether every host that parses is allowed, whatever its labels.
        "hosts" any_host: bool = false, read by one_of([("well-formed", false), ("any", true)]);
        /// TLDs besides IANA's.
        "extraTlds" extra_tlds: Option<Shared<NameSet>> = None, read by read_tlds;
        /// Whether white space may stand inside the input. See [`Options::allows_spaces`].
        "spaces" spaces: Option<bool> = None, read by read_flag;
        /// Whether input that the parser had to repair is refused.
        "strict" strict: bool = false, read by read_flag;
        /// The effective ports that are allowed, sorted.
        "ports" ports: Option<Shared<Vec<u16>>> = None, read by read_ports;
        /// The only hosts that are allowed.
        "allowHosts" allow_hosts: Option<Shared<HostList>> = None, read by host_list(ListUse::Allow);
        /// Hosts that are refused, even if `allow_hosts` has them.
        "blockHosts" block_hosts: Option<Shared<HostList>> = None, read by host_list(ListUse::Block);
        /// Private services that may be reached beside the public internet.
        "trustHosts" trust_hosts: Option<Shared<HostList>> = None, read by host_list(ListUse::Allow);
        /// Whether a host must be on the public internet.
        "network" public_network: bool = false, read by one_of([("any", false), ("public", true)]);
        /// Addresses that `public_network` lets through.
        "allowAddresses" allow_addresses: Option<Shared<HostSet>> = None, read by read_addresses;
        /// Whether a host may have a label that is a look-alike.
        "lookalikes" lookalikes: bool = true, read by read_flag;
        /// Names that must not be imitated.
        "protectHosts" protected_hosts: Option<Shared<ProtectedHosts>> = None, read by read_protected_hosts;
        /// Whether the target of a known redirect link must pass too. Cleaning then gives the target.
        "unwrap" unwrap: bool = false, read by read_flag;
    }

    /// The options of finding links, which have no part in a verdict.
    find: FindOptions {
        /// Which links without a scheme the finder takes.
        "schemeless" schemeless: Schemeless = Schemeless::Likely, read by one_of(Schemeless::CHOICES);
        /// Whether the finder also gives the links that are refused.
        "refused" refused: bool = false, read by read_flag;
        /// What is decoded before the search.
        "escapes" escapes: Notations = Notations::NONE, read by read_notations;
    }

    /// The options of `cleanUrl` and `urlKey`, which have no part in a verdict.
    clean: CleanOptions {
        /// More parameters for cleaning to remove.
        "removeParams" remove_params: Option<Shared<ParamList>> = None, read by read_params;
        /// Parameters that cleaning never removes.
        "keepParams" keep_params: Option<Shared<ParamList>> = None, read by read_params;
        /// The only parameters that cleaning leaves in a query.
        "onlyParams" only_params: Option<Shared<ParamList>> = None, read by read_params;
        /// Whether cleaning sorts the query by name.
        "sortQuery" sort_query: bool = false, read by read_flag;
        /// Whether cleaning removes the fragment.
        "stripFragment" strip_fragment: bool = false, read by read_flag;
        /// Whether cleaning removes the slashes that end a path.
        "stripTrailingSlash" strip_trailing_slash: bool = false, read by read_flag;
    }
}

impl Options {
    /// Whether some entry of a list has a path.
    pub fn has_paths(&self) -> bool {
        let lists = [&self.allow_hosts, &self.block_hosts, &self.trust_hosts];
        lists.into_iter().flatten().any(|list| list.has_paths())
    }

    /// By default, typed text may have no white space inside, since `a.com/b c.com` is more likely two URLs than one.
    pub fn allows_spaces(&self) -> bool {
        self.spaces.unwrap_or(self.default_scheme.is_none())
    }
}

/// Which links without a scheme the finder takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Schemeless {
    /// None.
    Never,
    /// Those that start with `www.`.
    Www,
    /// Those that look more like a link than like a file name, code or prose.
    Likely,
    /// Every name under a TLD and every dotted IPv4 address.
    All,
}

impl Schemeless {
    const CHOICES: [(&str, Self); 4] =
        [("false", Self::Never), ("www", Self::Www), ("true", Self::Likely), ("all", Self::All)];
}

/// Notations of escapes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Notations {
    /// `&amp;`
    pub html: bool,
    /// `\u0026`
    pub json: bool,
    /// `\_` and `&amp;`
    pub markdown: bool,
    /// `hxxp` and `[.]`
    pub defanged: bool,
}

impl Notations {
    /// Nothing is decoded.
    pub const NONE: Self = Self { html: false, json: false, markdown: false, defanged: false };
    /// Every one.
    pub const ALL: Self = Self { html: true, json: true, markdown: true, defanged: true };
}

const BAD_VALUE: OptionError = OptionError::BadEntry(0);

fn one_of<T: Copy, const COUNT: usize>(choices: [(&str, T); COUNT]) -> impl Fn(&str) -> Parsed<T> {
    move |text| match choices.iter().find(|(name, _)| *name == text) {
        Some(&(_, value)) => Ok(value),
        None => Err(BAD_VALUE),
    }
}

fn read_flag(text: &str) -> Parsed<bool> {
    text.parse().or(Err(BAD_VALUE))
}

fn read_scheme(text: &str) -> Parsed<Scheme> {
    one_of([("http", Scheme::Http), ("https", Scheme::Https)])(text)
}

fn read_base(text: &str) -> Parsed<Shared<Base>> {
    let text = text.as_bytes();
    if input::is_too_long(text) {
        return Err(BAD_VALUE);
    }
    let mut href = Buffer::new();
    // Nearly every base passes the default rule, which has a fast path.
    let base = match DEFAULT.check_bytes(text, &mut href) {
        Some(url) => Base::of_href(url.href.read(text, &href), url.host, url.port, url.address),
        None => Base::parse(text).or(Err(BAD_VALUE))?,
    };
    Ok(Shared::new(base, text.len()))
}

/// `None` if the list has both schemes.
fn read_only_scheme(list: &str) -> Parsed<Option<Scheme>> {
    let mut has_http = false;
    let mut has_https = false;
    add_each(list, |name| {
        match read_scheme(name).ok()? {
            Scheme::Http => has_http = true,
            Scheme::Https => has_https = true,
        }
        Some(())
    })?;
    match (has_http, has_https) {
        (true, true) => Ok(None),
        (true, false) => Ok(Some(Scheme::Http)),
        (false, true) => Ok(Some(Scheme::Https)),
        (false, false) => Err(BAD_VALUE),
    }
}

fn read_notations(list: &str) -> Parsed<Notations> {
    let mut notations = Notations::NONE;
    add_each(list, |name| {
        match name {
            "html" => notations.html = true,
            "json" => notations.json = true,
            "markdown" => notations.markdown = true,
            "defanged" => notations.defanged = true,
            _ => return None,
        }
        Some(())
    })?;
    Ok(notations)
}

fn read_ports(list: &str) -> Parsed<Shared<Vec<u16>>> {
    let mut ports = Vec::new();
    add_each(list, |entry| {
        let port = entry.parse().ok()?;
        memory::append(&mut ports, &[port]);
        Some(())
    })?;
    ports.sort_unstable();
    ports.dedup();
    let bytes = ports.capacity() * size_of::<u16>();
    Ok(Shared::new(ports, bytes))
}

/// Adds each entry to `list`, and counts what that then weighs.
fn fill<List>(
    mut list: List,
    entries: &str,
    add: fn(&mut List, &str) -> Option<()>,
    heap_bytes: fn(&List) -> usize,
) -> Parsed<Shared<List>> {
    add_each(entries, |entry| add(&mut list, entry))?;
    let bytes = heap_bytes(&list);
    Ok(Shared::new(list, bytes))
}

fn read_tlds(entries: &str) -> Parsed<Shared<NameSet>> {
    let add = |tlds: &mut NameSet, entry: &str| {
        let label = entry::parse_name(entry)?;
        if !labels::is_well_formed(&label) || label.len() > labels::MAX_LABEL {
            return None;
        }
        tlds.insert(&label, Covers::ITSELF);
        Some(())
    };
    fill(NameSet::default(), entries, add, NameSet::heap_bytes)
}

fn host_list(purpose: ListUse) -> impl Fn(&str) -> Parsed<Shared<HostList>> {
    move |entries| {
        let list = HostList::read(entries, purpose)?;
        let bytes = list.heap_bytes();
        Ok(Shared::new(list, bytes))
    }
}

fn read_addresses(entries: &str) -> Parsed<Shared<HostSet>> {
    fill(HostSet::default(), entries, HostSet::add_block, HostSet::heap_bytes)
}

fn read_protected_hosts(entries: &str) -> Parsed<Shared<ProtectedHosts>> {
    fill(ProtectedHosts::default(), entries, ProtectedHosts::add, ProtectedHosts::heap_bytes)
}

fn read_params(entries: &str) -> Parsed<Shared<ParamList>> {
    fill(ParamList::default(), entries, ParamList::add, ParamList::heap_bytes)
}
