//! `protectHosts`: names that must not be imitated.

use std::iter;

use super::host_list::{self, HostList};
use super::name_set::{Covers, NameSet};
use crate::host::labels::MAX_NAME;
use crate::lookalike::Label;
use crate::lookalike::unicode::push_folded;

/// The value of `protectHosts`.
#[derive(Debug, Default)]
pub struct ProtectedHosts {
    /// The names and their subdomains, which imitate nothing.
    genuine: HostList,
    /// What each name looks like.
    folded: NameSet,
    /// No longer suffix of a host is looked up, which keeps a host of many labels linear.
    longest_folded: usize,
}

impl ProtectedHosts {
    /// `None` for anything but a name.
    pub(super) fn add(&mut self, entry: &str) -> Option<()> {
        let name = host_list::parse_name(entry).filter(|name| name.len() <= MAX_NAME)?;
        self.genuine.add_name(&name, Covers::BOTH);
        let folded = folded_suffixes(&name, usize::MAX).last()?;
        self.longest_folded = self.longest_folded.max(folded.len());
        self.folded.insert(&folded, Covers::ITSELF);
        Some(())
    }

    /// Whether a canonical name is not one of these or under one, yet it or a parent looks like one:
    /// `login.examp1e.com` for `example.com`.
    pub(super) fn is_imitated_by(&self, name: &[u8]) -> bool {
        !self.genuine.has_name(name)
            && folded_suffixes(name, self.longest_folded)
                .any(|folded| self.folded.has(&folded, Covers::ITSELF))
    }

    pub(super) fn heap_bytes(&self) -> usize {
        self.genuine.heap_bytes() + self.folded.heap_bytes()
    }
}

/// What `com`, `example.com` and `www.example.com` look like, in turn, while that is at most `longest` bytes.
fn folded_suffixes(name: &[u8], longest: usize) -> impl Iterator<Item = Vec<u8>> {
    let mut labels = name.rsplit(|&byte| byte == b'.');
    let last = labels.next().map(|label| fold(label).into_bytes());
    iter::successors(last, move |suffix| Some([fold(labels.next()?).as_bytes(), b".", suffix].concat()))
        .take_while(move |suffix| suffix.len() <= longest)
}

fn fold(label: &[u8]) -> String {
    let characters = match Label::of(label) {
        Label::Unicode(characters) => characters,
        Label::Ascii | Label::Broken => label.iter().copied().map(char::from).collect(),
    };
    let mut folded = String::new();
    push_folded(&characters, &mut folded);
    folded
}
