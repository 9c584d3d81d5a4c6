//! What can be wrong with an option, and with the entries of a list.

/// Why options make no policy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OptionError {
    /// The index of the entry. A value that is no list has index 0.
    #[error("The entry at index {0} is malformed.")]
    BadEntry(usize),
    /// Both say what to make of input that has no scheme.
    #[error("A base and a default scheme cannot go together.")]
    BaseWithDefaultScheme,
}

pub type Parsed<T> = Result<T, OptionError>;

/// Hands each entry of a list to `add`, which answers `None` for a malformed one.
pub fn add_each<'a>(list: &'a str, mut add: impl FnMut(&'a str) -> Option<()>) -> Parsed<()> {
    let ends = memchr::memchr_iter(b'\n', list.as_bytes());
    let last_end = (!list.is_empty() && !list.ends_with('\n')).then_some(list.len());
    let mut start = 0;
    for (index, end) in ends.chain(last_end).enumerate() {
        add(&list[start..end]).ok_or(OptionError::BadEntry(index))?;
        start = end + 1;
    }
    Ok(())
}
