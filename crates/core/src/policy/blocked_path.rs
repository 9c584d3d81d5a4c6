//! The one spelling in which `blockHosts` compares paths. Servers take many spellings for one path, so this makes alike
//! whatever some server does.

use idna_adapter::Adapter;

use crate::url::escapes::escaped_byte;
use crate::{Buffer, memory};

/// Writes the path in that spelling: `//%41bc;v=1/./d.` becomes `/abc/d`. `None` if servers may disagree on which
/// segments it has, as for `/x/..%2Fabc`.
pub(super) fn fold(path: &[u8], out: &mut Buffer) -> Option<()> {
    let mut decoded = Buffer::new();
    for written in path.split(|&byte| byte == b'/') {
        decoded.clear();
        push_fully_decoded(written, &mut decoded);
        fold_case(&mut decoded);
        let mut has_cut = false;
        for segment in decoded.split(|byte| b"/\\".contains(byte)) {
            // Tomcat drops a `;` and the rest of its segment. A proxy that decodes a path makes `%3F` and `%23` end
            // it, and C ends it at `%00`.
            let cut = segment.iter().position(|byte| b";?#".contains(byte) || byte.is_ascii_control());
            let name = segment[..cut.unwrap_or(segment.len())].trim_ascii();
            // In `/a;x%2Fb`, whether `b` is a segment depends on whether the server decodes first or cuts first.
            if name == b".." || has_cut {
                return None;
            }
            has_cut = cut.is_some();
            // Windows ignores dots and spaces at the end of a name.
            if let Some(last) = name.iter().rposition(|byte| !b". ".contains(byte)) {
                out.push(b'/');
                out.extend_from_slice(&name[..=last]);
            }
        }
    }
    Some(())
}

/// False for an entry's path that is in doubt, or that would block its whole host, as `/;a` would.
pub(super) fn can_block(path: &[u8]) -> bool {
    let mut folded = Buffer::new();
    fold(path, &mut folded).is_some() && !folded.is_empty()
}

/// Decodes as often as it takes, in one pass: `%2561` becomes `a`.
fn push_fully_decoded(text: &[u8], out: &mut Buffer) {
    for &byte in text {
        out.push(byte);
        while let Some(decoded) = out.last_chunk::<3>().and_then(|end| escaped_byte(end)) {
            out.truncate(out.len() - "%00".len());
            out.push(decoded);
        }
    }
}

/// Beyond ASCII this is the mapping for host names, which also gives each accented letter one form.
fn fold_case(text: &mut Buffer) {
    if text.is_ascii() {
        return text.make_ascii_lowercase();
    }
    memory::ensure_room_to_parse(text.len());
    let written = std::mem::take(text);
    for chunk in written.utf8_chunks() {
        for letter in Adapter::new().map_normalize(chunk.valid().chars()) {
            // The mapping keeps a final sigma, but gives the other for a capital.
            let letter = if letter == 'ς' { 'σ' } else { letter };
            text.extend_from_slice(letter.encode_utf8(&mut [0; 4]).as_bytes());
        }
        text.extend_from_slice(chunk.invalid());
    }
}
