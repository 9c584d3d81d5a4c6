//! The second step, for any canonical host: `http(s)://`, a host that needs no repair, and an optional port.
//!
//! | Host | Example | Read from |
//! | --- | --- | --- |
//! | An IPv4 address in its usual notation | `192.0.2.1` | The window |
//! | An IPv6 address | `[2001:db8::1]` | The window |
//! | A well-formed ASCII name, under any TLD or none | `localhost`, `example.local`, `xn--bcher-kva.de` | The window |
//! | Such a name that goes past the window's end | The long names of cloud storage | The text |
//! | A name of stable letters (`idn.rs`) | `bücher.de` | The text |

use std::borrow::Cow;
use std::net::Ipv4Addr;
use std::ops::Range;

use super::name::{NameBytes, NameMasks};
use super::window::{AfterHost, read_port};
use super::{Places, Start, Window, idn, tail};
use crate::host::labels::MAX_NAME;
use crate::host::{Domain, Host, ipv6};
use crate::url::{self, Scheme};
use crate::vector::{self, Lanes, Vector, WIDTH};
use crate::{Buffer, Refusal};

/// A URL with such a host. It parses, and a name in it is well formed, valid under UTS #46 and not too long.
pub struct CanonicalHostUrl<'a> {
    pub(crate) scheme: Scheme,
    /// In canonical form.
    pub host: Host<'a>,
    pub(crate) port: u16,
    /// If the host is a name, the offset of its last label within that name.
    pub(crate) last_label_start: usize,
    may_have_punycode: bool,
    tail_start: usize,
}

/// Enough for the longest name, and for a block that starts at its last byte.
const ROOM: usize = MAX_NAME.next_multiple_of(WIDTH) + WIDTH;

/// Where [`CanonicalHostUrl::in_text`] keeps a name.
pub struct NameRoom(Option<[u8; ROOM]>);

impl NameRoom {
    /// Costs nothing until it is used.
    pub const fn new() -> Self {
        Self(None)
    }
}

impl Default for NameRoom {
    fn default() -> Self {
        Self::new()
    }
}

impl<'a> CanonicalHostUrl<'a> {
    /// Reads an ASCII authority that ends within the window. If the host is a name, its lower-case form is written to
    /// `lowered`, and the result borrows it from there.
    #[cfg_attr(target_arch = "wasm32", inline(never))]
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub fn in_window(
        window: &Window,
        Start { scheme, name }: Start,
        lowered: &'a mut [u8; WIDTH],
    ) -> Option<Self> {
        let start = scheme.host_start();
        if window.bytes[start] == b'[' {
            let end = vector::mask(&window.bytes, |lanes| lanes.equals(b']')).trailing_zeros() as usize;
            let after_host = window.after_host(end + 1, scheme)?;
            let address = ipv6::parse(&window.bytes[start + 1..end])?;
            return Some(Self::new(scheme, Host::Ipv6(address), after_host));
        }
        let end = start + name.length;
        let after_host = window.after_host(end, scheme)?;
        if !name.is_well_formed() {
            return None;
        }
        let last_label_start = name.last_label_start();
        if window.bytes[start + last_label_start].is_ascii_digit() {
            return Some(Self::new(scheme, Host::Ipv4(read_ipv4(window, start, name)?), after_host));
        }
        *lowered = window.lowercased();
        let may_have_punycode = name.may_have_punycode();
        let name = &lowered[start..end];
        if may_have_punycode && !idn::is_valid(name) {
            return None;
        }
        let url = Self::new(scheme, Host::Domain(Domain::of_valid(name)), after_host);
        Some(Self { last_label_start, may_have_punycode, ..url })
    }

    /// Reads a name that goes past the window's end, or is not ASCII. `text` is the whole input.
    #[inline(never)]
    pub fn in_text(text: &[u8], Start { scheme, .. }: Start, room: &'a mut NameRoom) -> Option<Self> {
        let start = scheme.host_start();
        let room = room.0.insert([0; ROOM]);
        let (written, is_ascii) = copy_name(&text[start..], room)?;
        let after_host = read_port(text, start + written.len(), scheme)?;
        let length = if is_ascii { written.len() } else { idn::to_ascii(written, &mut room[..=MAX_NAME])? };

        // Check the name 64 bytes at a time. Each block starts at a label's start and is cut at a label's end, so no
        // label is split between two blocks.
        let mut block_start = 0;
        let mut may_have_punycode = false;
        let last_label_start = loop {
            let block = room[block_start..].first_chunk()?;
            let labels = NameMasks::at_start_of(NameBytes::in_block::<Lanes>(block).up_to_a_label_end());
            may_have_punycode |= labels.may_have_punycode();
            if !labels.is_well_formed() {
                return None;
            }
            if block_start + labels.length == length {
                break block_start + labels.last_label_start();
            }
            block_start += labels.length + 1;
        };
        let name = &room[..length];
        // If the name was not ASCII, `idn::to_ascii` has already validated its punycode.
        if may_have_punycode && is_ascii && !idn::is_valid(name) {
            return None;
        }
        // A last label that starts with a digit may be a number. The host is then an IPv4 address or invalid, and the
        // parser decides which.
        if name[last_label_start].is_ascii_digit() {
            return None;
        }
        let url = Self::new(scheme, Host::Domain(Domain::of_valid(name)), after_host);
        Some(Self { last_label_start, may_have_punycode, ..url })
    }

    fn new(scheme: Scheme, host: Host<'a>, AfterHost { port, tail_start }: AfterHost) -> Self {
        Self { scheme, host, port, tail_start, last_label_start: 0, may_have_punycode: false }
    }

    /// Where the parts of a URL from [`Self::in_window`] lie in the window. Callers copy the host from there and only
    /// lower-case it, so this is `None` for an IPv6 address, which may need rewriting: `[0::1]` becomes `[::1]`.
    pub(crate) fn places(&self, Start { scheme, name }: Start) -> Option<Places> {
        if matches!(self.host, Host::Ipv6(_)) {
            return None;
        }
        let host = scheme.host_start()..scheme.host_start() + name.length;
        Some(Places {
            scheme,
            host,
            last_label_start: self.last_label_start,
            port: self.port,
            tail_start: self.tail_start,
        })
    }

    /// True if the `strict` option is sure to accept the host as it was written. False leaves that to the general path.
    pub(crate) fn has_strict_host(&self) -> bool {
        match &self.host {
            Host::Domain(domain) => {
                // Unlike `any`, a fold has no early exit, so it does not branch on each byte.
                let has_underscore = domain.name().iter().fold(false, |found, &byte| found | (byte == b'_'));
                !self.may_have_punycode && !has_underscore
            }
            Host::Ipv4(_) => true,
            Host::Ipv6(_) => false,
        }
    }

    /// Writes the `href`, and returns the host's range in it. `cleaned` gives the input as the parser would read it.
    pub(crate) fn serialize<'t>(
        &self,
        window: &Window,
        text: &'t [u8],
        cleaned: impl FnOnce() -> Result<Cow<'t, [u8]>, Refusal>,
        out: &mut Buffer,
    ) -> Result<Range<usize>, Refusal> {
        let is_verbatim = tail::is_verbatim(window, text);
        let text = if is_verbatim { text.into() } else { cleaned()? };
        out.extend_from_slice(self.scheme.prefix());
        let host = url::push_host_and_port(self.scheme, &self.host, self.port, out);
        match &text[self.tail_start..] {
            tail @ [b'/', ..] if is_verbatim => out.extend_from_slice(tail),
            [] => out.push(b'/'),
            tail => url::tail::serialize(tail, None, out),
        }
        Ok(host)
    }
}

/// Finds the name at the start of `text`: a run of letters, digits, `.`, `-`, `_` and non-ASCII bytes. Returns it as
/// written, and whether it is all ASCII. `None` if it is over [`MAX_NAME`] bytes.
///
/// The name is also copied to `room` in lower case, along with the byte that ends it, so a scan of `room` stops there.
fn copy_name<'a>(text: &'a [u8], room: &mut [u8; ROOM]) -> Option<(&'a [u8], bool)> {
    let mut is_ascii = true;
    for (index, lowered) in room.as_chunks_mut().0.iter_mut().enumerate() {
        let block = vector::padded(&text[index * WIDTH..]);
        *lowered = block;
        lowered.make_ascii_lowercase();
        let ascii = vector::mask(&block, |lanes| lanes.within(0, 0x7F));
        let ends = ascii & !vector::mask(&block, |lanes| lanes.is_alphanumeric().or(lanes.is_any_of(b".-_")));
        // Only the bytes before the name's end count.
        is_ascii &= ascii.trailing_ones() >= ends.trailing_zeros();
        if ends != 0 {
            let length = index * WIDTH + ends.trailing_zeros() as usize;
            return (length <= MAX_NAME).then(|| (&text[..length], is_ascii));
        }
    }
    None
}

/// Reads an IPv4 address in its usual notation: four decimal numbers with no leading zero. `None` for any other.
///
/// A processor cannot predict how many digits a number has, so nothing here branches on that. Each number is loaded as
/// one integer with a digit in each byte, so `192` is `0x01_09_02`. Such integers compare as the numbers do.
#[inline(always)]
fn read_ipv4(window: &Window, start: usize, name: NameMasks) -> Option<Ipv4Addr> {
    /// By the count of digits: a mask of the bytes that hold them, and the least and the greatest valid number.
    const LIMITS: [[u32; 3]; 5] = [
        // No digits: nothing is in this range.
        [0, 1, 0],
        // 0 to 9.
        [0xFF, 0, 9],
        // 10 to 99.
        [0xFFFF, 0x01_00, 0x09_09],
        // 100 to 255.
        [0xFF_FFFF, 0x01_00_00, 0x02_05_05],
        // Four digits or more: nothing is in this range.
        [0, 1, 0],
    ];
    // A bit for the byte after each number. Each turn of the loop clears the lowest.
    let mut ends = name.dots | (1 << name.length);
    let mut part_start = 0;
    let mut address = [0; 4];
    let mut is_usual = true;
    for number in &mut address {
        let end = (ends.trailing_zeros() as usize).min(name.length);
        let [mask, least, most] = LIMITS[end.wrapping_sub(part_start).min(4)];
        let digits = (window.word_before(start + end).swap_bytes() as u32 ^ 0x30_3030) & mask;
        let has_only_digits = digits & 0xF0_F0F0 == 0;
        is_usual &= has_only_digits & (least <= digits) & (digits <= most);
        // The product's top byte is a hundred times the first digit, ten times the second, and the third.
        *number = (digits.swap_bytes().wrapping_mul(100 << 16 | 10 << 8 | 1) >> 24) as u8;
        ends &= ends.wrapping_sub(1);
        part_start = end + 1;
    }
    (is_usual & (ends == 0)).then(|| address.into())
}
