//! Sets a policy's options from text. `lib/options.js` has checked their types.

use super::Policy;
use super::host_list::{self, HostList};
use crate::host::labels;
use crate::url::{Base, Scheme};

impl Policy {
    /// Sets an option, by its name in the API, to a list of values or to a list of one.
    /// An error is the index of the value that is no good.
    pub fn configure(&mut self, option: &str, values: &[&str]) -> Result<(), usize> {
        match (option, values) {
            ("base", [base]) => self.base = Some(Base::parse(base.as_bytes()).or(Err(0usize))?),
            ("defaultScheme", [name]) => self.default_scheme = Some(parse_scheme(name).ok_or(0usize)?),
            ("schemes", [_, ..]) => {
                let schemes: Vec<Scheme> = parse_each(values, parse_scheme)?;
                self.only_scheme =
                    Some(schemes[0]).filter(|first| schemes.iter().all(|scheme| scheme == first));
            }
            ("credentials", [flag @ ("true" | "false")]) => self.credentials = *flag == "true",
            ("hosts", [hosts @ ("public" | "any")]) => self.any_host = *hosts == "any",
            ("extraTlds", _) => self.extra_tlds = Some(parse_each(values, parse_tld)?),
            ("strict", [flag @ ("true" | "false")]) => self.strict = *flag == "true",
            ("ports", _) => self.ports.insert(parse_each(values, |port| port.parse().ok())?).sort_unstable(),
            ("allowHosts", _) => self.allow_hosts = Some(parse_list(values, HostList::add)?),
            ("blockHosts", _) => self.block_hosts = Some(parse_list(values, HostList::add)?),
            ("network", [network @ ("public" | "any")]) => self.public_network = *network == "public",
            ("allowAddresses", _) => self.allow_addresses = Some(parse_list(values, HostList::add_block)?),
            _ => return Err(0),
        }
        Ok(())
    }
}

fn parse_each<T, All: FromIterator<T>>(
    values: &[&str],
    mut parse: impl FnMut(&str) -> Option<T>,
) -> Result<All, usize> {
    values.iter().enumerate().map(|(index, value)| parse(value).ok_or(index)).collect()
}

fn parse_list(entries: &[&str], add: fn(&mut HostList, &str) -> Option<()>) -> Result<HostList, usize> {
    let mut list = HostList::default();
    parse_each(entries, |entry| add(&mut list, entry)).map(|()| list)
}

fn parse_scheme(name: &str) -> Option<Scheme> {
    Scheme::from_name(name.as_bytes()).filter(|scheme| scheme.name() == name.as_bytes())
}

fn parse_tld(entry: &str) -> Option<Box<[u8]>> {
    host_list::parse_name(entry)
        .filter(|label| labels::is_well_formed(label) && label.len() <= labels::MAX_LABEL)
}
