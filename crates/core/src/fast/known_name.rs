//! The first step, for a known name: `http(s)://`, an ASCII name under a known TLD and an optional port, all within the
//! window. It also refuses input that cannot start with `http`, such as `ftp://example.com`.

use std::ops::Range;

use super::name::{NameBytes, NameMasks};
use super::window::AfterHost;
use super::{Window, tail};
use crate::url::Scheme;
use crate::vector::{self, Lanes, Vector};
use crate::{Buffer, Location, push_decimal, tld};

/// Input that starts with `http://` or `https://`, and the run of name bytes after that in its window.
#[derive(Clone, Copy)]
pub struct Start {
    pub(super) scheme: Scheme,
    pub(super) name: NameMasks,
}

/// Where the parts of a URL lie in its window.
pub struct Places {
    /// The scheme, which may have been written in any case.
    pub scheme: Scheme,
    /// The host's range in the input.
    pub host: Range<usize>,
    /// The offset of the last label within the host.
    pub last_label_start: usize,
    /// The port as given, or else the scheme's default.
    pub port: u16,
    /// Where the path, query or fragment starts, or else the input's length.
    pub tail_start: usize,
}

impl Window {
    /// Reads the scheme and the name after it, which both steps need. `None` if the input does not start with
    /// `http://` or `https://`, and then neither step can accept it.
    #[inline(always)]
    pub fn start(&self) -> Option<Start> {
        let scheme = self.scheme()?;
        let name =
            NameMasks::at_start_of(NameBytes::in_block::<Lanes>(&self.bytes).after(scheme.host_start()));
        Some(Start { scheme, name })
    }

    /// Whether the input differs from `http` at a byte that the parser would not strip. True for `ftp:`, and false
    /// for `ht\ttp:`.
    pub fn rules_out_http(&self) -> bool {
        // Setting bit 5 of each byte lower-cases the first four letters.
        let differences = (self.word_before(8) as u32 | 0x2020_2020) ^ u32::from_le_bytes(*b"http");
        // The parser may strip a control or a space, so a first difference at one proves nothing. The window has such a
        // byte after the input's end, so a short input like `ht` is not ruled out either.
        differences != 0 && self.bytes[differences.trailing_zeros() as usize / 8] > b' '
    }

    /// `Some` if the input passes the default rule, whatever follows the window.
    #[inline(always)]
    pub fn known_name(&self, Start { scheme, name }: Start) -> Option<Places> {
        let start = scheme.host_start();
        if !name.may_be_known() {
            return None;
        }
        let end = start + name.length;
        if !self.is_tld(end, name.length - name.last_label_start()) {
            return None;
        }
        let AfterHost { port, tail_start } = self.after_host(end, scheme)?;
        Some(Places { scheme, host: start..end, last_label_start: name.last_label_start(), port, tail_start })
    }

    /// Where the last label is, if the input starts with a scheme, an ASCII name and the end of its authority.
    pub fn last_label(&self) -> Option<Range<usize>> {
        let Start { scheme, name } = self.start()?;
        let label = scheme.host_start() + name.last_label_start()..scheme.host_start() + name.length;
        let ends_authority = self.after_host(label.end, scheme).is_some();
        (ends_authority && name.is_well_formed()).then_some(label)
    }

    /// Whether the label of that length before `end` is a TLD.
    #[inline(always)]
    fn is_tld(&self, end: usize, length: usize) -> bool {
        if length > tld::SHORT {
            return self.is_long_tld(end - length..end);
        }
        tld::contains_short(tld::pack_end(self.word_before(end), length))
    }

    #[inline(never)]
    fn is_long_tld(&self, label: Range<usize>) -> bool {
        tld::contains(&self.lowercased()[label])
    }
}

impl Places {
    /// The host as it was written.
    pub fn host_in<'a>(&self, window: &'a Window) -> &'a [u8] {
        window.bytes.get(self.host.clone()).unwrap_or_default()
    }

    /// Whether the scheme and the host have no capital.
    #[inline(always)]
    pub fn is_lower_case_to_host_end(&self, window: &Window) -> bool {
        let capitals = vector::mask(&window.bytes, |lanes| lanes.within(b'A', b'Z'));
        capitals.trailing_zeros() as usize >= self.host.end
    }

    /// Whether the `href` has the same text as the input from the host's end to the path's first slash. True for
    /// `https://example.com/` and `https://example.com:8080/`. False if the slash is missing, or if the port would be
    /// rewritten or dropped, as `:080` and `:443` would.
    #[inline(always)]
    fn has_canonical_port(&self, window: &Window) -> bool {
        let has_no_port = self.tail_start == self.host.end;
        let keeps_port =
            || self.port != self.scheme.default_port() && window.bytes[self.host.end + 1] != b'0';
        window.bytes[self.tail_start] == b'/' && (has_no_port || keeps_port())
    }

    /// Gives the `href` of the scanned input. `None` if its tail may need the parser, as `/a/../b` and `/é` do.
    #[inline(always)]
    pub fn serialize(&self, window: &Window, input: &[u8], out: &mut Buffer) -> Option<Location> {
        if !tail::is_verbatim(window, input) {
            return None;
        }
        let tail = &input[self.tail_start..];
        if self.is_lower_case_to_host_end(window) && self.has_canonical_port(window) {
            return Some(Location::Input);
        }
        // Copying the whole window and truncating is faster than a copy of variable length.
        let host_end = out.len() + self.host.end;
        out.extend_inline(&window.lowercased());
        out.truncate(host_end);
        if self.port != self.scheme.default_port() {
            out.push(b':');
            push_decimal(self.port, out);
        }
        if !tail.starts_with(b"/") {
            out.push(b'/');
        }
        if !tail.is_empty() {
            out.extend_from_slice(tail);
        }
        Some(Location::Output)
    }
}
