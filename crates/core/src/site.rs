//! The site of a host, by the Public Suffix List: `example.co.uk` for `www.example.co.uk`.
//!
//! The list is not compiled in, as a bundle that does not import `/site` must not carry it. JavaScript passes it.

use std::ops::Range;

use hashbrown::HashMap;

/// The rules of the list, private ones included.
pub struct SuffixList {
    /// Each name that a rule ends in. The rule `s3.amazonaws.com` gives itself and `amazonaws.com`.
    names: HashMap<Box<[u8]>, Rules>,
}

/// What the list says of one name.
#[derive(Clone, Copy, Default)]
struct Rules {
    /// `co.uk`
    is_suffix: bool,
    /// `*.ck`: each name directly under this one is a suffix.
    has_wildcard: bool,
    /// `!www.ck`: this name is a site, though its parent has a wildcard.
    is_exception: bool,
}

impl SuffixList {
    /// Reads what `scripts/data.js` writes: groups of rules with spaces between them. A group has the rules that differ
    /// only in their first label, so `*.ck` and `!www.ck` are `ck:*,!www`.
    pub fn parse(groups: &str) -> Self {
        let mut list = Self { names: HashMap::new() };
        for group in groups.split(' ') {
            let (parent, labels) = group.split_once(':').expect("a group names its parent");
            for name in endings(parent.as_bytes()) {
                list.rules_of(name.into());
            }
            let child = |label: &str| [label.as_bytes(), b".", parent.as_bytes()].concat();
            for label in labels.split(',') {
                match label.strip_prefix('!') {
                    Some(exception) => list.rules_of(child(exception)).is_exception = true,
                    None if label == "*" => list.rules_of(parent.into()).has_wildcard = true,
                    None => list.rules_of(child(label)).is_suffix = true,
                }
            }
        }
        list
    }

    fn rules_of(&mut self, name: Vec<u8>) -> &mut Rules {
        self.names.entry(name.into()).or_default()
    }

    /// Where the site is in a canonical host. An address, `localhost` and a bare suffix are their own sites.
    pub fn site_in(&self, host: &[u8], is_address: bool) -> Range<usize> {
        if is_address {
            return 0..host.len();
        }
        // `hosts: 'any'` lets a trailing dot in. If it stayed, `a.com.` and `b.com.` would both have the site `com.`.
        let mut name = host;
        while let [rest @ .., b'.'] = name
            && !rest.is_empty()
        {
            name = rest;
        }
        name.len() - self.registrable_part(name).len()..name.len()
    }

    /// <https://github.com/publicsuffix/list/wiki/Format#algorithm>
    fn registrable_part<'a>(&self, name: &'a [u8]) -> &'a [u8] {
        let mut site = name;
        let mut parent_is_suffix = false;
        // The list's default rule is `*`, so any last label is a suffix.
        let mut parent_has_wildcard = true;
        for ending in endings(name) {
            let rules = self.names.get(ending).copied();
            let Rules { is_suffix, has_wildcard, is_exception } = rules.unwrap_or_default();
            if is_exception {
                return ending;
            }
            if parent_is_suffix {
                site = ending;
            }
            parent_is_suffix = is_suffix || parent_has_wildcard;
            parent_has_wildcard = has_wildcard;
            if parent_is_suffix {
                // Unless another label follows, the name is a bare suffix.
                site = name;
            } else if rules.is_none() {
                // No rule is longer, so the time stays linear however many labels are left.
                break;
            }
        }
        site
    }
}

/// `a.b.c` gives `c`, `b.c` and `a.b.c`.
fn endings(name: &[u8]) -> impl Iterator<Item = &[u8]> {
    let after_dots = memchr::memrchr_iter(b'.', name).map(|dot| dot + 1);
    after_dots.chain([0]).map(|start| &name[start..])
}
