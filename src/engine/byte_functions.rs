//! The general call from bytes to bytes, for bulk work. JavaScript owns both buffers and passes the input in pieces,
//! so nothing here allocates in proportion to the whole.

use super::Numbers;
use super::policies::{Handle, with_policy};
use crate::lines::{self, Keep, Tally};
use crate::policy::Policy;
use crate::rows::{self, Table};

/// Takes its input, a policy, its settings as numbers, and room for its output.
type Function = fn(&[u8], &Policy, &Numbers, &mut [u8]) -> Tally;

const FUNCTIONS: &[(&str, Function)] = &[
    ("testLines", |bytes, policy, _, out| lines::test_lines(bytes, policy, out)),
    ("filterLines", |bytes, policy, &[keep, ..], out| {
        lines::filter_lines(bytes, policy, KEEP[keep as usize], out)
    }),
    ("splitRows", |bytes, _, settings, out| rows::split_rows(table(bytes, settings), out)),
    ("filterRows", |bytes, policy, settings @ &[_, _, column, keep, ..], out| {
        rows::filter_rows(table(bytes, settings), column as usize, policy, KEEP[keep as usize], out)
    }),
];

/// In the order of `KEEP` in `lib/cli/forms.js`.
const KEEP: &[Keep] =
    &[Keep::Nothing, Keep::Accepted, Keep::Refused, Keep::Hrefs, Keep::Cleaned, Keep::Keys, Keep::Displayed];

fn table<'a>(bytes: &'a [u8], &[delimiter, is_last, ..]: &Numbers) -> Table<'a> {
    Table { bytes, delimiter: delimiter as u8, is_last: is_last != 0 }
}

pub(super) fn names() -> impl Iterator<Item = &'static str> {
    FUNCTIONS.iter().map(|function| function.0)
}

/// Runs the function with that index, and gives how many bytes it wrote. `numbers` brings its settings, and takes its
/// [`Tally`] to `lib/core.js`.
pub fn call_with_bytes(
    function: u32,
    input: &[u8],
    policy: Handle,
    out: &mut [u8],
    numbers: &mut Numbers,
) -> usize {
    let Tally { read, written, lines, accepted, refused } =
        with_policy(policy, |policy| FUNCTIONS[function as usize].1(input, policy, numbers, out));
    numbers[..5].copy_from_slice(&[read, written, lines, accepted, refused].map(|count| count as u32));
    written
}
