//! Tells where a position is in the `name=value` pairs of a link. Text that would be left off the end of a path stays
//! if it belongs to a parameter: the `[0]` of `?a[0]`, and the `[1]` of `?ids=[1]`.

use super::text::Text;

/// Answers for positions in falling order. It keeps the last pair that it read, so that no pair is read twice.
pub(super) struct Pairs<'a> {
    text: Text<'a>,
    /// Nothing before this position is read.
    floor: usize,
    /// The first `?` of the link, once it has been looked for.
    query_mark: Option<Option<usize>>,
    last_read: Option<Pair>,
}

/// The text from a `?`, `&` or `#` up to the next. A link with none of those is one pair.
#[derive(Clone, Copy)]
struct Pair {
    start: usize,
    /// Its first `=`.
    equals: Option<usize>,
}

impl<'a> Pairs<'a> {
    pub(super) fn new(text: Text<'a>, floor: usize) -> Self {
        Self { text, floor, query_mark: None, last_read: None }
    }

    /// Whether `at` is in the name of a query's parameter. True at the `[` of `?a[0]`, and false in `/Q&A[1]`.
    pub(super) fn is_in_name(&mut self, at: usize) -> bool {
        let text = self.text;
        let pair = self.pair_before(at);
        let query_mark =
            *self.query_mark.get_or_insert_with(|| (self.floor..at).find(|&at| text.at(at) == '?'));
        let is_in_query = query_mark.is_some_and(|mark| mark < at) && text.before(pair.start) != '#';
        is_in_query && pair.equals.is_none_or(|equals| equals >= at)
    }

    /// Whether a parameter's value starts at `at`. True at the `[` of `?ids=[1]`, and false in `?token=YQ==[1]`.
    pub(super) fn starts_value(&mut self, at: usize) -> bool {
        self.text.before(at) == '=' && self.pair_before(at).equals == Some(at - 1)
    }

    fn pair_before(&mut self, end: usize) -> Pair {
        if let Some(pair) = self.last_read.filter(|pair| pair.start <= end) {
            return pair;
        }
        let text = self.text;
        let separator = (self.floor..end).rfind(|&at| matches!(text.at(at), '?' | '&' | '#'));
        let start = separator.map_or(self.floor, |separator| separator + 1);
        let pair = Pair { start, equals: (start..end).find(|&at| text.at(at) == '=') };
        self.last_read = Some(pair);
        pair
    }
}
