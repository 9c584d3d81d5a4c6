//! Checks a URL's tail without splitting it into path, query and fragment.
//!
//! Each function scans the whole input and not just the tail, because the window can then serve as its first block.

use super::Window;
use crate::url::escapes::escaped_byte;
use crate::url::starts_authority;
use crate::vector::{self, Vector, WIDTH};

impl Window {
    /// Whether the input is a link from the root that stands in its `href` as it is written, as `/a/b?c` does.
    pub fn is_verbatim_from_root(&self, input: &[u8]) -> bool {
        input.starts_with(b"/") && !starts_authority(input) && is_verbatim(self, input)
    }
}

/// Whether nothing in the input would be dropped, escaped or read as a dot segment, in any part of a URL.
#[inline(always)]
pub(super) fn is_verbatim(window: &Window, input: &[u8]) -> bool {
    let Some(last) = input.last_chunk() else {
        return maybe_rewritten(&window.bytes) & vector::first(input.len()) == 0;
    };
    // Blocks overlap by a byte, so that a slash and what follows it are together in one of them.
    let mut rest = input;
    while let Some(block) = rest.first_chunk() {
        if maybe_rewritten(block) != 0 {
            return false;
        }
        rest = &rest[WIDTH - 1..];
    }
    maybe_rewritten(last) == 0
}

/// The mask of bytes that the serialiser might change: those it may escape, and a `.` or `%` after a slash.
#[cfg_attr(target_arch = "wasm32", inline(never))]
#[cfg_attr(not(target_arch = "wasm32"), inline(always))]
fn maybe_rewritten(block: &[u8; WIDTH]) -> u64 {
    let escaped = vector::mask(
        block,
        #[inline(always)]
        |lanes| lanes.within(b'!', b'~').inverted().or(lanes.is_any_of(b"\"'<>\\^`{}")),
    );
    let slashes = vector::mask(block, |lanes| lanes.equals(b'/'));
    let dots_and_percents = vector::mask(block, |lanes| lanes.is_any_of(b".%"));
    escaped | (dots_and_percents & (slashes << 1))
}

/// Whether the input is ASCII that `strict` allows in a tail: URL code points, whole escapes and at most one `#`.
pub(crate) fn has_only_url_units(window: &Window, input: &[u8]) -> bool {
    let mut has_fragment = false;
    (0..input.len()).step_by(WIDTH).all(|start| {
        let block = if start == 0 { window.bytes } else { vector::padded(&input[start..]) };
        // The bytes that are not URL code points. Of those, only the first `#` and the `%` of an escape may pass.
        let mut others = vector::first(input.len() - start)
            & vector::mask(&block, |lanes| {
                let is_unprintable = lanes.within(b'!', b'~').inverted();
                is_unprintable
                    .or(lanes.within(b'[', b'^'))
                    .or(lanes.within(b'{', b'}'))
                    .or(lanes.is_any_of(b"\"#%<>`"))
            });
        while others != 0 {
            match &input[start + others.trailing_zeros() as usize..] {
                [b'#', ..] if !has_fragment => has_fragment = true,
                rest if escaped_byte(rest).is_some() => {}
                _ => return false,
            }
            others &= others - 1;
        }
        true
    })
}
