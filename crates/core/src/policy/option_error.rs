//! What can be wrong with an option, and with the entries of a list.

/// Why options make no policy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OptionError {
    /// No option has that name.
    UnknownName,
    /// The entry at this index is malformed. A value that is no list has index 0.
    BadEntry(usize),
    /// These two options cannot both be set.
    Conflict([&'static str; 2]),
}

pub(super) type Parsed<T> = Result<T, OptionError>;

/// Hands each entry of a list to `add`, which answers `None` for a malformed one.
pub(super) fn add_each<'a>(list: &'a str, mut add: impl FnMut(&'a str) -> Option<()>) -> Parsed<()> {
    let ends = memchr::memchr_iter(b'\n', list.as_bytes());
    let last_end = (!list.is_empty() && !list.ends_with('\n')).then_some(list.len());
    let mut start = 0;
    for (index, end) in ends.chain(last_end).enumerate() {
        add(&list[start..end]).ok_or(OptionError::BadEntry(index))?;
        start = end + 1;
    }
    Ok(())
}
