//! `protectHosts`: names that must not be imitated.

use std::ops::Range;

use super::entry::{self, Hosts};
use super::host_set::{HostKey, HostSet};
use super::name_set::{Covers, NameSet};
use crate::host::labels::{MAX_LABEL, MAX_NAME};
use crate::lookalike::Label;
use crate::lookalike::unicode::{folded_ascii, push_folded};
use crate::{Buffer, memory};

/// The value of `protectHosts`.
#[derive(Debug, Default)]
pub struct ProtectedHosts {
    /// The names and their subdomains, which imitate nothing.
    genuine: HostSet,
    /// What each name looks like, from its last byte to its first, so that a host's parents come first.
    folded: NameSet,
    /// Each id in `folded`, in rising order, with the place of its name in `names`.
    models: Vec<(u32, Range<usize>)>,
    names: Vec<u8>,
    /// No longer suffix of a host is looked up, which keeps a host of many labels linear.
    longest_folded: usize,
    /// A bit for the length of each, modulo 64, which spares most lookups.
    lengths: u64,
}

impl ProtectedHosts {
    /// `None` for anything but a name.
    pub(super) fn add(&mut self, entry: &str) -> Option<()> {
        let name = entry::parse_name(entry).filter(|name| name.len() <= MAX_NAME)?;
        self.genuine.add(&Hosts::Name(name[..].into(), Covers::BOTH));
        let mut folded = Buffer::new();
        for label in name.rsplit(|&byte| byte == b'.') {
            push_folded_backwards(label, &mut folded);
        }
        self.longest_folded = self.longest_folded.max(folded.len());
        self.lengths |= 1 << (folded.len() % 64);
        if self.folded.insert(&folded, Covers::ITSELF) {
            let start = self.names.len();
            memory::append(&mut self.names, &name);
            memory::reserve(&mut self.models, 1);
            self.models.push((self.folded.id(&folded, Covers::ITSELF)?, start..self.names.len()));
        }
        Some(())
    }

    /// The name that a host or a parent of it looks like, unless the host is one of these or under one: `example.com`
    /// for `login.examp1e.com`. The host is canonical, but that one with no punycode may be in any case.
    pub(super) fn imitated_by(&self, name: &[u8]) -> Option<&[u8]> {
        let mut folded = Buffer::new();
        for label in name.rsplit(|&byte| byte == b'.') {
            // Only punycode gets shorter by folding.
            if folded.len() >= self.longest_folded || label.len() > self.longest_folded.max(MAX_LABEL) {
                break;
            }
            push_folded_backwards(label, &mut folded);
            if self.lengths >> (folded.len() % 64) & 1 != 0
                && let Some(id) = self.folded.id(&folded, Covers::ITSELF)
            {
                let (_, place) = &self.models[self.models.partition_point(|model| model.0 < id)];
                return (!self.genuine.has(HostKey::Name(name))).then(|| &self.names[place.clone()]);
            }
        }
        None
    }

    pub(super) fn heap_bytes(&self) -> usize {
        self.genuine.heap_bytes()
            + self.folded.heap_bytes()
            + size_of_val(&self.models[..])
            + self.names.len()
    }
}

/// Appends what a label looks like, and a dot.
#[inline(always)]
fn push_folded_backwards(label: &[u8], out: &mut Buffer) {
    const MOST_AT_ONCE: usize = 16;
    if let Label::Unicode(characters) = Label::of(label) {
        let mut folded = String::new();
        push_folded(&characters, &mut folded);
        folded.bytes().rev().for_each(|byte| out.push(byte));
    } else {
        for part in label.rchunks(MOST_AT_ONCE) {
            let (mut folded, mut length) = ([0; 2 * MOST_AT_ONCE], 0);
            // With no branch on whether a letter folds to two, as `m` does.
            for [first, second] in part.iter().rev().map(|&byte| folded_ascii(byte)) {
                let extra = usize::from(second != 0);
                (folded[length], folded[length + extra]) = (second, first);
                length += 1 + extra;
            }
            // Copying it all and truncating is faster than a copy of variable length.
            let end = out.len() + length;
            out.extend_inline(&folded);
            out.truncate(end);
        }
    }
    out.push(b'.');
}
