//! Every option, with its type and its default.

use super::host_list::HostList;
use super::host_set::HostSet;
use super::param_list::{ParamList, SiteParamList};
use super::port_set::PortSet;
use super::protected_hosts::ProtectedHosts;
use crate::memory::Shared;
use crate::name_set::NameSet;
use crate::url::{Base, Scheme};

/// What a policy is made from. [`lists`](super::lists) compiles the larger values, which a clone then shares.
#[derive(Clone, Debug)]
pub struct Options {
    /// What relative input is resolved against.
    pub base: Option<Shared<Base>>,
    /// The scheme for typed input that has none.
    pub default_scheme: Option<Scheme>,
    /// The scheme that is allowed, if only one is.
    pub only_scheme: Option<Scheme>,
    /// Whether a user name and password are allowed.
    pub credentials: bool,
    /// Whether every host that parses is allowed, whatever its labels.
    pub any_host: bool,
    /// TLDs besides IANA's.
    pub extra_tlds: Option<Shared<NameSet>>,
    /// Whether white space may stand inside the input. See [`Options::allows_spaces`].
    pub spaces: Option<bool>,
    /// Whether input that the parser had to repair is refused.
    pub strict: bool,
    /// The effective ports that are allowed.
    pub ports: Option<Shared<PortSet>>,
    /// The only hosts that are allowed.
    pub allow_hosts: Option<Shared<HostList>>,
    /// Hosts that are refused, even if `allow_hosts` has them.
    pub block_hosts: Option<Shared<HostList>>,
    /// Private services that may be reached beside the public internet.
    pub trust_hosts: Option<Shared<HostList>>,
    /// Whether a host must be on the public internet.
    pub public_network: bool,
    /// Addresses that `public_network` lets through.
    pub allow_addresses: Option<Shared<HostSet>>,
    /// Whether a host may have a label that is a look-alike.
    pub lookalikes: bool,
    /// Names that must not be imitated.
    pub protected_hosts: Option<Shared<ProtectedHosts>>,
    /// Whether the target of a known redirect link must pass too. Cleaning then gives the target.
    pub unwrap: bool,
    pub find: FindOptions,
    pub clean: CleanOptions,
}

/// The options of finding links, which have no part in a verdict.
#[derive(Clone, Debug)]
pub struct FindOptions {
    /// Which links without a scheme the finder takes.
    pub schemeless: Schemeless,
    /// Whether the finder also gives the links that are refused.
    pub refused: bool,
    /// What is decoded before the search.
    pub escapes: Notations,
}

/// The options of cleaning and of keys, which have no part in a verdict.
#[derive(Clone, Debug)]
pub struct CleanOptions {
    /// More parameters for cleaning to remove.
    pub remove_params: Option<Shared<SiteParamList>>,
    /// Parameters that cleaning never removes.
    pub keep_params: Option<Shared<SiteParamList>>,
    /// The only parameters that cleaning leaves in a query.
    pub only_params: Option<Shared<ParamList>>,
    /// Whether cleaning sorts the query by name.
    pub sort_query: bool,
    /// Whether cleaning removes the fragment.
    pub strip_fragment: bool,
    /// Whether cleaning removes the slashes that end a path.
    pub strip_trailing_slash: bool,
}

impl Options {
    /// The default rule.
    pub const DEFAULT: Self = Self {
        base: None,
        default_scheme: None,
        only_scheme: None,
        credentials: false,
        any_host: false,
        extra_tlds: None,
        spaces: None,
        strict: false,
        ports: None,
        allow_hosts: None,
        block_hosts: None,
        trust_hosts: None,
        public_network: false,
        allow_addresses: None,
        lookalikes: true,
        protected_hosts: None,
        unwrap: false,
        find: FindOptions { schemeless: Schemeless::Likely, refused: false, escapes: Notations::DEFAULT },
        clean: CleanOptions {
            remove_params: None,
            keep_params: None,
            only_params: None,
            sort_query: false,
            strip_fragment: false,
            strip_trailing_slash: false,
        },
    };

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
    /// The few escapes that no real link contains: `\/`, and after the host `&amp;`, `\u0026` and `\_`.
    pub unambiguous: bool,
}

impl Notations {
    /// Nothing is decoded.
    pub const NONE: Self =
        Self { html: false, json: false, markdown: false, defanged: false, unambiguous: false };
    /// What is decoded unless the option `escapes` is given.
    pub const DEFAULT: Self = Self { unambiguous: true, ..Self::NONE };
    /// Every one that the option `escapes` can name.
    pub const ALL: Self = Self { html: true, json: true, markdown: true, defanged: true, ..Self::NONE };
}
