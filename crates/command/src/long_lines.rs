//! Where to cut a line of free text that is too long to search whole.

use is_url_http_core::byte_set::ByteSet;

/// Places where a line can be cut without splitting a link, best first: between JSON strings, between words, between
/// tags, between Markdown links, and at other joints of JSON. The `|` marks the cut, and is not in the text.
const SEAMS: [&str; 8] = ["\",|\"", " |", "\t|", ">|<", ")|[", ")|![", "\":|\"", "}|,{"];

const BASE64: ByteSet = ByteSet::ALPHANUMERIC.with(b"+/=-_");

/// Where the next piece of a long line ends.
pub(crate) struct Cut {
    pub(crate) end: usize,
    /// Whether there was no place that is sure to split no link.
    pub(crate) is_mid_word: bool,
}

/// Chooses where to cut. `bytes` is the longest piece that may be searched at once.
pub(crate) fn cut(bytes: &[u8]) -> Cut {
    // A seam in the first half is the last choice, as it makes for a short piece.
    let safe_end =
        last_seam(bytes, bytes.len() / 2).or_else(|| base64_end(bytes)).or_else(|| last_seam(bytes, 0));
    if let Some(end) = safe_end {
        return Cut { end, is_mid_word: false };
    }
    // Cut before the last character, which may be incomplete. In UTF-8, its bytes after the first are `10xxxxxx`.
    let continuation_bytes = bytes.iter().rev().take(3).take_while(|&&byte| byte >> 6 == 0b10).count();
    Cut { end: bytes.len() - 1 - continuation_bytes, is_mid_word: true }
}

/// Takes the best of [`SEAMS`] that occurs in `bytes[from..]`, and returns the cut at its last occurrence.
fn last_seam(bytes: &[u8], from: usize) -> Option<usize> {
    SEAMS.iter().find_map(|seam| {
        let (before, after) = seam.split_once('|')?;
        (from + before.len()..=bytes.len()).rfind(|&at| {
            bytes[..at].ends_with(before.as_bytes()) && bytes[at..].starts_with(after.as_bytes())
        })
    })
}

/// The end of the first run of base64, such as an inline image, that is too long to be part of a link.
fn base64_end(bytes: &[u8]) -> Option<usize> {
    let mut end = 0;
    for run in bytes.chunk_by(|&a, &b| BASE64.contains(a) && BASE64.contains(b)) {
        end += run.len();
        if run.len() > bytes.len() / 3 {
            return Some(end);
        }
    }
    None
}
