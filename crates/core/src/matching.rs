//! Looks for the names and paths that the tables of trackers and redirect links list.

/// Whether [`matches_name`] holds for any item of a list.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(crate) fn matches_any(name: &[u8], list: &[&str]) -> bool {
    list.iter().any(|known| matches_name(name, known))
}

/// Whether a name or a path matches `known`, ignoring case. If `known` ends in `*`, it is a prefix: `utm_*` matches
/// `UTM_source`.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(crate) fn matches_name(name: &[u8], known: &str) -> bool {
    match known.as_bytes() {
        [prefix @ .., b'*'] => {
            name.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix))
        }
        whole => name.eq_ignore_ascii_case(whole),
    }
}

/// Each offset at which `part` occurs in `text`. `memmem` would add 3 kB to the gzipped WebAssembly.
pub(crate) fn places_of<'a>(part: &'a [u8], text: &'a [u8]) -> impl DoubleEndedIterator<Item = usize> + 'a {
    memchr::memchr_iter(part[0], text).filter(move |&at| text[at..].starts_with(part))
}
