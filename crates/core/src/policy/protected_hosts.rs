//! `protectHosts`: names that must not be imitated.
//!
//! To *fold* a name is to replace each character with what it looks like, so `examp1e` and `example` both fold to
//! `exarnple`. A host imitates a protected name if it is not that name, but folds to the same text.

use std::ops::Range;

use super::entry::{self, Hosts};
use super::host_set::{HostKey, HostSet};
use crate::host::labels::{MAX_LABEL, MAX_NAME, without_www};
use crate::lookalike::Label;
use crate::lookalike::unicode::{folded_ascii, push_folded};
use crate::name_set::{Covers, Inserted, NameSet};
use crate::{Buffer, memory};

/// The value of `protectHosts`.
#[derive(Debug, Default)]
pub struct ProtectedHosts {
    /// The names and their subdomains, which imitate nothing.
    genuine: HostSet,
    /// Each name, folded and written backwards. A lookup folds a host from its last label to its first, and so has the
    /// text for each of the host's parents on the way.
    folded: NameSet,
    /// Each id in `folded`, in rising order, with the place of its name in `names`.
    models: Vec<(u32, Range<usize>)>,
    /// The protected names, end to end.
    names: Vec<u8>,
    /// The length of the longest folded name. A lookup stops there, so its time stays linear even for a host of very
    /// many labels.
    longest_folded: usize,
    /// A bit for the length of each folded name, modulo 64. A suffix of any other length is not looked up.
    lengths: u64,
}

impl ProtectedHosts {
    /// `None` for anything but a name.
    pub(super) fn add(&mut self, entry: &str) -> Option<()> {
        let name = entry::parse_name(entry.strip_prefix('=').unwrap_or(entry))?;
        // Whoever imitates `www.example.com` registers `examp1e.com`.
        let name = Some(without_www(&name)).filter(|name| name.len() <= MAX_NAME)?;
        self.genuine.add(&Hosts::Name(name.into(), Covers::BOTH));
        let mut folded = Buffer::new();
        for label in name.rsplit(|&byte| byte == b'.') {
            push_folded_backwards(label, &mut folded);
        }
        self.longest_folded = self.longest_folded.max(folded.len());
        self.lengths |= 1 << (folded.len() % 64);
        let Inserted { id, is_new } = self.folded.insert(&folded, Covers::ITSELF);
        if is_new {
            let start = self.names.len();
            memory::append(&mut self.names, name);
            memory::reserve(&mut self.models, 1);
            self.models.push((id, start..self.names.len()));
        }
        Some(())
    }

    /// The protected name that a host, or a parent of it, looks like: `example.com` for `login.examp1e.com`. `None` if
    /// there is none, or if the host really is a protected name or a subdomain of one.
    ///
    /// `name` must be canonical, except that it may have capitals if it has no punycode.
    pub(super) fn imitated_by(&self, name: &[u8]) -> Option<&[u8]> {
        let mut folded = Buffer::new();
        for label in name.rsplit(|&byte| byte == b'.') {
            // Stop once the folded text is sure to be too long to match. Only punycode gets shorter by folding, and a
            // label over `MAX_LABEL` is not decoded as punycode.
            if folded.len() >= self.longest_folded || label.len() > self.longest_folded.max(MAX_LABEL) {
                break;
            }
            push_folded_backwards(label, &mut folded);
            let has_listed_length = (self.lengths >> (folded.len() % 64)) & 1 != 0;
            if has_listed_length && let Some(id) = self.folded.id(&folded, Covers::ITSELF) {
                let (_, place) = &self.models[self.models.partition_point(|model| model.0 < id)];
                let is_genuine = self.genuine.has(HostKey::Name(name));
                return if is_genuine { None } else { Some(&self.names[place.clone()]) };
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

/// Appends the folded label backwards, and then a dot.
#[inline(always)]
fn push_folded_backwards(label: &[u8], out: &mut Buffer) {
    const MOST_AT_ONCE: usize = 16;
    if let Label::Unicode(characters) = Label::of(label) {
        let mut folded = String::new();
        push_folded(&characters, &mut folded);
        folded.bytes().rev().for_each(|byte| out.push(byte));
    } else {
        for part in label.rchunks(MOST_AT_ONCE) {
            let mut folded = [0; 2 * MOST_AT_ONCE];
            let mut length = 0;
            // Some letters fold to two, as `m` does to `rn`. To avoid a branch on that, both bytes are always written.
            // If there is no second letter, `extra` is 0 and `first` overwrites the zero.
            for [first, second] in part.iter().rev().map(|&byte| folded_ascii(byte)) {
                let extra = usize::from(second != 0);
                folded[length] = second;
                folded[length + extra] = first;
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
