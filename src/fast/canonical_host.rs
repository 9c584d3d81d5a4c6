//! The second step, for any canonical host: `http(s)://`, a host that needs no repair, and an optional port.
//!
//! | Host | Example | Read from |
//! | --- | --- | --- |
//! | An IPv4 address in its usual notation | `192.0.2.1` | The window |
//! | An IPv6 address | `[2001:db8::1]` | The window |
//! | A well-formed ASCII name, under any TLD or none | `localhost`, `example.local`, `xn--bcher-kva.de` | The window |
//! | The same, past the window's end | Those of cloud storage | The text |
//! | A name of [stable letters](super::idn) | `bücher.de` | The text |

use std::borrow::Cow;
use std::net::Ipv4Addr;
use std::ops::Range;

use super::name::{NameBytes, NameMasks};
use super::window::{AfterHost, read_port};
use super::{Places, Start, Window, idn, tail};
use crate::host::labels::MAX_NAME;
use crate::host::{Domain, Host, ipv6};
use crate::url::{self, Scheme};
use crate::vector::{self, Vector, WIDTH};
use crate::{Buffer, Refusal};

/// A URL with such a host. It parses, and a name in it is well formed, valid under UTS #46 and not too long.
pub struct CanonicalHostUrl<'a> {
    pub(crate) scheme: Scheme,
    /// In canonical form.
    pub host: Host<'a>,
    pub(crate) port: u16,
    /// Where a name's last label starts in it.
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
    #[inline(always)]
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
    /// For an ASCII authority that ends within the window. A name is kept in `lowered`.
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
            return Some(Self::new(
                scheme,
                Host::Ipv6(ipv6::parse(&window.bytes[start + 1..end])?),
                after_host,
            ));
        }
        let end = start + name.length;
        let after_host = window.after_host(end, scheme).filter(|_| name.is_well_formed())?;
        let last_label_start = name.last_label_start();
        if window.bytes[start + last_label_start].is_ascii_digit() {
            return Some(Self::new(scheme, Host::Ipv4(read_ipv4(window, start, name)?), after_host));
        }
        *lowered = window.lowercased();
        let may_have_punycode = name.may_have_punycode();
        let name = Some(&lowered[start..end]).filter(|name| !may_have_punycode || idn::is_valid(name))?;
        let url = Self::new(scheme, Host::Domain(Domain::of_valid(name)), after_host);
        Some(Self { last_label_start, may_have_punycode, ..url })
    }

    /// For a name that is long, or not ASCII. `text` is the whole input.
    #[inline(never)]
    pub fn in_text(text: &[u8], Start { scheme, .. }: Start, room: &'a mut NameRoom) -> Option<Self> {
        let (start, room) = (scheme.host_start(), room.0.insert([0; _]));
        let (written, is_ascii) = copy_name(&text[start..], room)?;
        let after_host = read_port(text, start + written.len(), scheme)?;
        let length = if is_ascii { written.len() } else { idn::to_ascii(written, &mut room[..=MAX_NAME])? };

        // Each block starts at a label, and all but the last end at one.
        let (mut start, mut may_have_punycode) = (0, false);
        let last_label_start = loop {
            let labels =
                NameMasks::at_start_of(NameBytes::in_block(room[start..].first_chunk()?).up_to_a_label_end());
            may_have_punycode |= labels.may_have_punycode();
            if !labels.is_well_formed() {
                return None;
            } else if start + labels.length == length {
                break start + labels.last_label_start();
            }
            start += labels.length + 1;
        };
        let name = &room[..length];
        let is_valid = !may_have_punycode || !is_ascii || idn::is_valid(name);
        // A name that ends in a number is an address, or fails.
        let url = (is_valid && !name[last_label_start].is_ascii_digit())
            .then(|| Self::new(scheme, Host::Domain(Domain::of_valid(name)), after_host))?;
        Some(Self { last_label_start, may_have_punycode, ..url })
    }

    #[inline(always)]
    fn new(scheme: Scheme, host: Host<'a>, AfterHost { port, tail_start }: AfterHost) -> Self {
        Self { scheme, host, port, tail_start, last_label_start: 0, may_have_punycode: false }
    }

    /// For a URL from [`Self::in_window`]: where its parts lie, if its host is canonical as written, but for its case.
    #[inline(always)]
    pub(crate) fn places(&self, Start { scheme, name }: Start) -> Option<Places> {
        let host = scheme.host_start()..scheme.host_start() + name.length;
        (!matches!(self.host, Host::Ipv6(_))).then_some(Places {
            scheme,
            host,
            port: self.port,
            tail_start: self.tail_start,
        })
    }

    /// Whether `strict` surely takes the host as it was written.
    #[inline]
    pub(crate) fn has_strict_host(&self) -> bool {
        match &self.host {
            Host::Domain(domain) => {
                let underscores = domain.name().iter().fold(false, |found, &byte| found | (byte == b'_'));
                !self.may_have_punycode && !underscores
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

/// The run of name bytes and non-ASCII bytes that starts `text`, and whether it is ASCII. `room` gets it in lower case,
/// and a byte after it that is none of a name's. `None` if it is longer than a name may be.
#[inline(always)]
fn copy_name<'a>(text: &'a [u8], room: &mut [u8; ROOM]) -> Option<(&'a [u8], bool)> {
    let mut is_ascii = true;
    for (index, lowered) in room.as_chunks_mut().0.iter_mut().enumerate() {
        let block = vector::padded(&text[index * WIDTH..]);
        *lowered = block;
        lowered.make_ascii_lowercase();
        let ascii = vector::mask(&block, |lanes| lanes.within(0, 0x7F));
        let ends = ascii & !vector::mask(&block, |lanes| lanes.is_alphanumeric().or(lanes.is_any_of(b".-_")));
        is_ascii &= ascii.trailing_ones() >= ends.trailing_zeros();
        if ends != 0 {
            let length = index * WIDTH + ends.trailing_zeros() as usize;
            return (length <= MAX_NAME).then(|| (&text[..length], is_ascii));
        }
    }
    None
}

/// Takes only four decimal numbers with no leading zero. How many digits each has is unpredictable, so nothing branches
/// on it.
#[inline(always)]
fn read_ipv4(window: &Window, start: usize, name: NameMasks) -> Option<Ipv4Addr> {
    /// For each length, the bytes that count, and the least and the most that they may be, as one digit to a byte.
    const LIMITS: [[u32; 3]; 5] =
        [[0, 1, 0], [0xFF, 0, 9], [0xFFFF, 0x100, 0x909], [0xFF_FFFF, 0x1_0000, 0x2_0505], [0, 1, 0]];
    let (mut ends, mut part_start, mut address, mut is_usual) =
        (name.dots | 1 << name.length, 0, [0; 4], true);
    for number in &mut address {
        let end = (ends.trailing_zeros() as usize).min(name.length);
        let [mask, least, most] = LIMITS[end.wrapping_sub(part_start).min(4)];
        let digits = (window.word_before(start + end).swap_bytes() as u32 ^ 0x30_3030) & mask;
        is_usual &= (digits & 0xF0_F0F0 == 0) & (least <= digits) & (digits <= most);
        // The product's top byte is a hundred times the first digit, ten times the second, and the third.
        *number = (digits.swap_bytes().wrapping_mul(100 << 16 | 10 << 8 | 1) >> 24) as u8;
        (ends, part_start) = (ends & ends.wrapping_sub(1), end + 1);
    }
    (is_usual & (ends == 0)).then(|| address.into())
}
