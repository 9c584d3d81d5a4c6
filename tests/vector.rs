use is_url_http::vector::{self, WIDTH, portable};

fn naive(block: &[u8; WIDTH], test: impl Fn(u8) -> bool) -> u64 {
    block.iter().enumerate().map(|(index, &byte)| u64::from(test(byte)) << index).sum()
}

/// Every byte value in every place.
fn blocks() -> impl Iterator<Item = [u8; WIDTH]> {
    (0..256).map(|first| std::array::from_fn(|index| (first + index * 37) as u8))
}

#[test]
fn every_range_matches_in_both_twins() {
    for block in blocks() {
        for (first, last) in (0..128).flat_map(|first| (first..128).step_by(7).map(move |last| (first, last)))
        {
            let expected = naive(&block, |byte| (first..=last).contains(&byte));
            assert_eq!(vector::mask(&block, |lanes| lanes.within(first, last)), expected);
            assert_eq!(portable::mask(&block, |lanes| lanes.within(first, last)), expected);
        }
    }
}

#[test]
fn the_combinators_match_in_both_twins() {
    for block in blocks() {
        assert_eq!(
            vector::mask(&block, |lanes| lanes.is_alphanumeric()),
            naive(&block, |byte| byte.is_ascii_alphanumeric())
        );
        for wanted in 0..128 {
            let expected = naive(&block, |byte| byte != wanted && byte != b'.');
            assert_eq!(vector::mask(&block, |lanes| lanes.is_any_of(&[wanted, b'.']).inverted()), expected);
            assert_eq!(
                portable::mask(&block, |lanes| lanes.equals(wanted).or(lanes.equals(b'.')).inverted()),
                expected
            );
        }
    }
}

#[test]
fn narrowing_never_turns_a_wide_unit_into_other_ascii_than_nul() {
    for first in 0..=u16::MAX {
        let units = std::array::from_fn(|index| first.wrapping_add(index as u16 * 3));
        let expected = units.map(|unit| u8::try_from(unit).unwrap_or(0xFF));
        for ((byte, expected), unit) in vector::narrow(&units).into_iter().zip(expected).zip(units) {
            assert!(byte == expected || byte == 0 && unit > 0xFF, "{unit:x}");
        }
        assert_eq!(portable::narrow(&units), expected);
    }
}
