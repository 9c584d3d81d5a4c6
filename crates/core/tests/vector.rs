use is_url_http_core::vector::{self, HALF, Lanes, Vector, WIDTH, Work, portable};

fn naive(block: &[u8; WIDTH], test: impl Fn(u8) -> bool) -> u64 {
    block.iter().enumerate().map(|(index, &byte)| u64::from(test(byte)) << index).sum()
}

/// Every byte value in every place.
fn blocks() -> impl Iterator<Item = [u8; WIDTH]> {
    (0..256).map(|first| std::array::from_fn(|index| (first + index * 37) as u8))
}

struct CheckMasks;

impl Work for CheckMasks {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        for block in blocks() {
            for (first, last) in
                (0..128).flat_map(|first| (first..128).rev().step_by(7).map(move |last| (first, last)))
            {
                let expected = naive(&block, |byte| (first..=last).contains(&byte));
                assert_eq!(V::mask(&block, |lanes| lanes.within(first, last)), expected);
                let half = block.first_chunk::<HALF>().unwrap();
                assert_eq!(V::half_mask(half, |lanes| lanes.within(first, last)), expected as u32);
            }
            assert_eq!(
                V::mask(&block, V::is_alphanumeric),
                naive(&block, |byte| byte.is_ascii_alphanumeric())
            );
            for wanted in 0..128 {
                let expected = naive(&block, |byte| byte != wanted && byte != b'.');
                assert_eq!(V::mask(&block, |lanes| lanes.is_any_of(&[wanted, b'.']).inverted()), expected);
            }
        }
    }
}

#[test]
fn every_instruction_set_gives_the_masks_of_plain_loops() {
    CheckMasks.run::<portable::Lanes>();
    CheckMasks.run::<Lanes>();
    vector::on_widest(CheckMasks);
}

struct CheckNarrowing;

impl Work for CheckNarrowing {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        for first in 0..=u16::MAX {
            let units = std::array::from_fn(|index| first.wrapping_add(index as u16 * 3));
            let expected = units.map(|unit| u8::try_from(unit).unwrap_or(0xFF));
            for ((byte, expected), unit) in V::narrow(&units).into_iter().zip(expected).zip(units) {
                assert!(byte == expected || byte == 0 && unit > 0xFF, "{unit:x}");
            }
            assert_eq!(portable::narrow(&units), expected);
        }
    }
}

#[test]
fn narrowing_never_turns_a_wide_unit_into_other_ascii_than_nul() {
    CheckNarrowing.run::<Lanes>();
    vector::on_widest(CheckNarrowing);
}
