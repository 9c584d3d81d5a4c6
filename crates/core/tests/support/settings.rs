//! Sets an option from text, by its name in JavaScript.

use is_url_http_core::policy::FindOptions;
use is_url_http_core::{ListUse, Notations, OptionError, Options, Scheme, Schemeless, lists};

/// Lists the names of a struct's options. It does not compile until it has every field.
macro_rules! names {
    ($kind:ident { $($field:ident: $name:literal),* $(; $($other:ident),*)? }) => {{
        let _ = |$kind { $($field: _,)* $($($other: _),*)? }: $kind| ();
        &[$($name),*]
    }};
}

pub const VERDICT_NAMES: &[&str] = names!(Options {
    base: "base",
    default_scheme: "defaultScheme",
    only_scheme: "schemes",
    credentials: "credentials",
    any_host: "hosts",
    extra_tlds: "extraTlds",
    spaces: "spaces",
    strict: "strict",
    ports: "ports",
    allow_hosts: "allowHosts",
    block_hosts: "blockHosts",
    trust_hosts: "trustHosts",
    public_network: "network",
    allow_addresses: "allowAddresses",
    lookalikes: "lookalikes",
    protected_hosts: "protectHosts",
    unwrap: "unwrap";
    find, clean
});

pub const FIND_NAMES: &[&str] =
    names!(FindOptions { schemeless: "schemeless", refused: "refused", escapes: "escapes" });

pub fn set(options: &mut Options, name: &str, value: &str) -> Result<(), OptionError> {
    let flag = || value.parse::<bool>().unwrap();
    let scheme = || Some(Scheme::from_name(value.as_bytes()).unwrap());
    match (name, value) {
        ("base", _) => options.base = Some(lists::base(value.as_bytes())?),
        ("defaultScheme", _) => options.default_scheme = scheme(),
        ("schemes", _) => options.only_scheme = scheme(),
        ("credentials", _) => options.credentials = flag(),
        ("hosts", "any") => options.any_host = true,
        ("extraTlds", _) => options.extra_tlds = Some(lists::tlds(value)?),
        ("spaces", _) => options.spaces = Some(flag()),
        ("strict", _) => options.strict = flag(),
        ("ports", _) => options.ports = Some(lists::ports(value)?),
        ("allowHosts", _) => options.allow_hosts = Some(lists::hosts(value, ListUse::Allow)?),
        ("blockHosts", _) => options.block_hosts = Some(lists::hosts(value, ListUse::Block)?),
        ("trustHosts", _) => options.trust_hosts = Some(lists::hosts(value, ListUse::Allow)?),
        ("network", "public") => options.public_network = true,
        ("allowAddresses", _) => options.allow_addresses = Some(lists::addresses(value)?),
        ("lookalikes", _) => options.lookalikes = flag(),
        ("protectHosts", _) => options.protected_hosts = Some(lists::protected_hosts(value)?),
        ("unwrap", _) => options.unwrap = flag(),
        ("schemeless", "false") => options.find.schemeless = Schemeless::Never,
        ("schemeless", "www") => options.find.schemeless = Schemeless::Www,
        ("schemeless", "true") => options.find.schemeless = Schemeless::Likely,
        ("schemeless", "all") => options.find.schemeless = Schemeless::All,
        ("refused", _) => options.find.refused = flag(),
        ("escapes", _) => {
            let [html, json, markdown, defanged] =
                ["html", "json", "markdown", "defanged"].map(|name| value.contains(name));
            options.find.escapes = Notations { html, json, markdown, defanged, ..Notations::NONE };
        }
        ("removeParams", _) => options.clean.remove_params = Some(lists::site_params(value)?),
        ("keepParams", _) => options.clean.keep_params = Some(lists::site_params(value)?),
        ("onlyParams", _) => options.clean.only_params = Some(lists::params(value)?),
        ("sortQuery", _) => options.clean.sort_query = flag(),
        ("stripFragment", _) => options.clean.strip_fragment = flag(),
        ("stripTrailingSlash", _) => options.clean.strip_trailing_slash = flag(),
        _ => panic!("Add {name}={value} to crates/core/tests/support/settings.rs."),
    }
    Ok(())
}
