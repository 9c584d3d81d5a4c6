//! The rules of ad blockers.

/// What may stand between the two `#` of a rule that hides or scripts a part of a page.
const COSMETIC_KINDS: [char; 4] = ['@', '?', '$', '%'];
/// The modifiers under which a rule still blocks the host's own pages, whoever links to them.
const WHOLE_HOST_MODIFIERS: [&str; 4] = ["important", "all", "document", "doc"];

/// The host that a rule blocks: `example.com` for `example.com^` or `example.com^$important`. `rule` is what follows
/// the `||`. `None` if the rule blocks anything but one whole host.
pub(super) fn blocked_host(rule: &str) -> Option<&str> {
    let (pattern, modifiers) = match rule.split_once('$') {
        Some((pattern, modifiers)) => (pattern, Some(modifiers)),
        None => (rule, None),
    };
    let is_whole = modifiers.is_none_or(|modifiers| {
        modifiers.split(',').all(|modifier| WHOLE_HOST_MODIFIERS.contains(&modifier))
    });
    // Without its `^`, the rule would also match `example.com.evil.org`.
    let host = pattern.strip_suffix('^').or_else(|| pattern.strip_suffix("^|"))?;
    (is_whole && !host.contains('/')).then_some(host)
}

/// Whether `text`, which looks like a comment, is really a cosmetic rule: one that hides or scripts a part of a page.
///
/// `touches_host` says that a host comes right before it, as in `example.org##.banner`. Any `##` is then a rule. With
/// no host, `## Shops` and `########` are comments, so a selector must follow the `##`: `##.banner`, `###id`. A marker
/// such as `#?#` or `#@#` is a rule in either place.
pub(super) fn is_cosmetic(text: &str, touches_host: bool) -> bool {
    let Some(kind) = text.strip_prefix('#') else { return false };
    let Some(selector) = kind.trim_start_matches(COSMETIC_KINDS).strip_prefix('#') else { return false };
    let name = selector.strip_prefix(['#', '*', ':']).unwrap_or(selector);
    let has_kind_marker = !kind.starts_with('#');
    let starts_selector = |first: char| {
        if first.is_ascii() {
            first.is_ascii_alphanumeric() || ".[+^_/".contains(first)
        } else {
            !first.is_whitespace()
        }
    };
    touches_host || has_kind_marker || name.starts_with(starts_selector)
}
