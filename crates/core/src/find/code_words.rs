//! The words that make a name with no scheme more likely code than a site.

use std::ops::Range;
use std::sync::LazyLock;

use super::text::Text;
use crate::tld;

/// In order.
type WordList = LazyLock<Vec<u64>>;

/// TLDs that are more often file extensions.
pub(super) static FILE_EXTENSIONS: WordList =
    LazyLock::new(|| keys("cab cc java map md mk ml mm mo mov pm properties ps pub py rs sh so tf zip"));

/// TLDs whose share of the dotted names in code is over ten times their share of real sites. Each was seen in two
/// packages or more, and a country's in six.
///
/// The code was 15.6 million lines of 255 packages from npm, PyPI and crates.io. The sites were 426,000 origins from
/// the Chrome UX Report, and those of Small Web and of WebsiteLaunches' top 100,000 that the benchmark leaves out.
pub(super) static MEMBERS: WordList = LazyLock::new(|| {
    keys(
        "abc android apple arpa as audio author auto ax bar black bom book bot box build builders cal call camera \
        case center channel chat chrome circle claims cm compare contact country creditcard crs data date day \
        degree delta directory docs domains dot download drive email events fail family fast feedback final fire \
        fit foo forum free gap global got green group gt help host hot how id inc int lat lighting like ls man \
        management microsoft mit mobile na name ne new next now observer omega open oracle orange origins parts \
        pay phone pid ping play post prime prod productions progressive property read red report rest reviews run \
        safe safety save search secure security seek select shell show sky star storage stream style support tab \
        target total tz video watch web windows youtube zero",
    )
});

/// Names of variables and files that often stand before a TLD which sites use too: `rect.top`, `Makefile.am`.
pub(super) static STEMS: WordList = LazyLock::new(|| {
    keys(
        "args cls config configure console context ctx element err event item logger makefile node obj options opts \
        other props rect req request requirements res response result state system user value window",
    )
});

/// The labels under which countries register names: `example.co.id`.
pub(super) static SECOND_LEVELS: WordList =
    LazyLock::new(|| keys("ac co com edu go gov my net or org sch web"));

/// A hash set would add 2 kB to each build.
fn keys(words: &str) -> Vec<u64> {
    let mut keys = Vec::new();
    for key in words.split(' ').map(key) {
        keys.insert(keys.partition_point(|&earlier| earlier < key), key);
    }
    keys
}

/// A word's first eight letters and its length, as one number that is quick to compare.
fn key(word: &str) -> u64 {
    tld::pack(word.bytes()) + word.len() as u64
}

/// A label of a text, in any case.
#[derive(Clone, Copy)]
pub(super) struct Word(Option<u64>);

impl Word {
    pub(super) fn of(text: Text, label: Range<usize>) -> Self {
        let start = text.short_word(label.start..label.end.min(label.start + tld::SHORT));
        Self(start.map(|start| start + label.len() as u64))
    }

    pub(super) fn is_in(self, list: &WordList) -> bool {
        self.0.is_some_and(|word| list.binary_search(&word).is_ok())
    }

    pub(super) fn is_any_of<const N: usize>(self, words: [&str; N]) -> bool {
        words.into_iter().any(|word| self.0 == Some(key(word)))
    }
}
