//! Tells a cell that lists several URLs from a URL that has another inside it.
//!
//! ```text
//! https://example.com/1.png, https://example.com/2.png    Several.
//! https://example.com/1.png|https://example.com/2.png     Several, as the finder starts a link after the bar.
//! https://example.org/web/2020/https://example.com/a      One.
//! https://example.com/My file.zip                         One.
//! ```

use std::sync::LazyLock;

use super::cell_kinds::{has_scheme, starts_with_slashed_scheme};
use crate::free_text::FreeText;
use crate::trim::is_space;
use is_url_http_core::find;
use is_url_http_core::lines::InputLine;
use is_url_http_core::policy::{Notations, Options, Policy};
use is_url_http_core::vector::{self, Vector, WIDTH};

/// Finds each link, whether the default rule accepts it or not.
static WITH_REFUSED: LazyLock<Policy> = LazyLock::new(|| {
    let mut options = Options::DEFAULT;
    options.find.refused = true;
    options.find.escapes = Notations::NONE;
    Policy::new(options).expect("the options of finding conflict with none")
});

/// `cell` is UTF-8, and has been trimmed.
pub(crate) fn has_several_urls(cell: InputLine, policy: &Policy) -> bool {
    may_have_second_url(cell) && has_second_url(cell.text(), policy)
}

/// A second URL has the colon of its scheme, or else white space before it.
fn may_have_second_url(cell: InputLine) -> bool {
    // Leave out the colon of a first `http:` or `https:`.
    let mut first_colon = 0b11_0000;
    (0..cell.length).step_by(WIDTH).any(|start| {
        let block = vector::padded(&cell.rest[start..]);
        let colons = vector::mask(&block, |lanes| lanes.equals(b':')) & !std::mem::take(&mut first_colon);
        let unusual = vector::mask(&block, |lanes| lanes.within(b'!', b'~').inverted());
        (colons | unusual) & vector::first(cell.length - start) != 0
    })
}

fn has_second_url(cell: &[u8], policy: &Policy) -> bool {
    let text = str::from_utf8(cell).expect("the cell has been decoded");
    let cell_has_scheme = has_scheme(text);
    // Under a base, a cell with no scheme is a path, in which the finder starts fewer links than it does in prose.
    if policy.options().base.is_some() && !cell_has_scheme {
        return has_second_url(&[b"https://example.com/", cell].concat(), policy);
    }
    // The finder passes over other schemes, such as `ftp://`.
    if cell_has_scheme && text.split(is_space).skip(1).any(starts_with_slashed_scheme) {
        return true;
    }
    let leading_letters = cell.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
    let mut has_first = cell_has_scheme;
    let mut has_second = false;
    let units = FreeText::of(cell).units;
    find::find(&units, &WITH_REFUSED, |place, _| {
        let link_has_scheme = starts_with_slashed_scheme(&String::from_utf16_lossy(&units[place.clone()]));
        let before = units[..place.start].last().and_then(|&unit| char::from_u32(unit.into()));
        // The link in `hhttp://example.com` is the first URL itself.
        let is_in_first_scheme = place.start <= leading_letters;
        has_second |= has_first && !is_in_first_scheme && (link_has_scheme || before.is_some_and(is_space));
        // A name in the middle of prose starts no list.
        has_first |= link_has_scheme || before.is_none();
    });
    has_second
}
