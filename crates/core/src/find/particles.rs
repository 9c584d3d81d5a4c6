//! Finds the Korean particle at the end of a link. Korean puts no space before one, so `/guide에서` means "at /guide".

use super::pairs::Pairs;
use super::text::Text;

/// The particles, and the forms of the copula, that follow a noun. The list is closed, because other Korean after ASCII
/// is part of a page's name: `/wiki/2024년`.
const PARTICLES: &str = "\
    이 가 은 는 을 를 의 도 만 와 과 랑 이랑 하고 나 이나 에 에서 에다 에다가 에선 엔 에게 한테 로 으로 로서 으로서 \
    로써 으로써 부터 까지 보다 처럼 마다 밖에 조차 마저 라고 이라고 라는 이라는 라도 이라도 \
    이다 입니다 입니까 이고 이며 인데 예요 이에요 이야 였다 이었다 였습니다 이었습니다";

/// What may follow one of [`PARTICLES`], as in `에서는` and `로부터`. `로` may not, so `/wiki/1100도로` keeps its end.
const SECOND_PARTICLES: &str = "은 는 도 만 의 부터 요";

/// The longest particle, with a second one.
const MAX_SYLLABLES: usize = 7;

/// Where the particle that ends at `end` starts, if it comes straight after ASCII.
#[inline(never)]
pub(super) fn start(text: Text, end: usize, pairs: &mut Pairs) -> Option<usize> {
    let start = text.run_start(end, is_syllable);
    if !(1..=MAX_SYLLABLES).contains(&(end - start)) || !text.before(start).is_ascii() {
        return None;
    }
    let is_particle = ends_of_words(text, start, PARTICLES).any(|first_end| {
        first_end == end
            || ends_of_words(text, first_end, SECOND_PARTICLES).any(|second_end| second_end == end)
    });
    // Some particles are nouns too. It is a noun if it is a word of a Korean title, as `만` (bay) is in
    // `/wiki/도쿄_만`, or if it is a parameter's whole value: `?q=은`.
    let is_in_title = matches!(text.before(start), '_' | '-' | '+') && is_syllable(text.before(start - 1));
    (is_particle && !is_in_title && !pairs.starts_value(start)).then_some(start)
}

fn is_syllable(character: char) -> bool {
    matches!(character, '가'..='힣')
}

/// The end of each word of `list` that the text has at `start`.
fn ends_of_words(text: Text, start: usize, list: &str) -> impl Iterator<Item = usize> {
    list.split_ascii_whitespace().filter_map(move |word| {
        word.chars().try_fold(start, |at, syllable| (text.at(at) == syllable).then_some(at + 1))
    })
}
