//! An arrow between two URLs ends the first: `/old→https://example.com/new`, `/old->https://example.com/new`. Anywhere
//! else it may be part of a name, as in `/wiki/A→B`.

use super::text::Text;
use super::trailing::EMOJI_STYLE;

/// Whether an arrow's last character is at `at`, and a URL follows it.
pub(super) fn points_at_url(text: Text, at: usize) -> bool {
    let is_head = match text.at(at) {
        '>' => is_shaft(text.before(at)),
        character => is_arrow(character),
    };
    let after_style = if text.at(at + 1) == EMOJI_STYLE { at + 2 } else { at + 1 };
    is_head && text.starts_url(after_style)
}

/// Where the whole arrow starts whose last character is at `head`: `-->`, `<=>`, `→→`.
pub(super) fn start(text: Text, head: usize) -> usize {
    if text.at(head) != '>' {
        return text.run_start(head, |part| is_arrow(part) || part == EMOJI_STYLE);
    }
    // The shaft is all hyphens or all equals signs, so `?id=YQ==->` keeps its padding.
    let shaft = text.before(head);
    let start = text.run_start(head, |part| part == shaft);
    if text.before(start) == '<' { start - 1 } else { start }
}

/// Whether this may be the shaft of an ASCII arrow, `->` or `=>`.
pub(super) fn is_shaft(character: char) -> bool {
    matches!(character, '-' | '=')
}

/// Unicode's blocks of arrows, and the arrows among its dingbats and other symbols.
fn is_arrow(character: char) -> bool {
    matches!(character, '←'..='⇿' | '➔' | '➘'..='➯' | '➱'..='➾' | '⟰'..='⟿' | '⤀'..='⥿' | '⬀'..='⬑' | '⭠'..='⮹')
}
