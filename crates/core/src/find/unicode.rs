//! Looks characters up in the tables that `build/link_table.rs` derives.

pub use super::class::{Class, InLabel, Term};

include!(concat!(env!("OUT_DIR"), "/link_table.rs"));

/// The class of a code point.
pub fn class_of(point: u32) -> Class {
    match ASCII.get(point as usize) {
        Some(&class) => class,
        None => RANGE_CLASSES[RANGE_STARTS.partition_point(|&start| start <= point) - 1],
    }
}

/// The bracket that closes `open`. All brackets are in the Basic Multilingual Plane.
pub fn closer_of(open: u16) -> Option<u16> {
    BRACKETS.binary_search_by_key(&open, |pair| pair.0).ok().map(|index| BRACKETS[index].1)
}

/// Whether a code point is an emoji or a part of one, such as a skin tone or half of a flag.
pub fn is_emoji(point: u32) -> bool {
    // The edges are the starts and ends of ranges in turn, so an odd count means that the point is inside a range.
    EMOJI_EDGES.partition_point(|&edge| edge <= point) % 2 == 1
}

/// Whether a character is a letter, a digit or a mark, in any script.
pub fn is_in_word(character: char) -> bool {
    matches!(class_of(character.into()).in_label, InLabel::Spaced | InLabel::Unspaced | InLabel::Mark)
}

pub fn is_letter(character: char) -> bool {
    is_in_word(character) && !character.is_ascii_digit()
}

/// Whether a character is a capital letter. False outside the Basic Multilingual Plane.
pub fn is_capital(character: char) -> bool {
    u16::try_from(character).is_ok_and(|unit| CAPITAL_EDGES.partition_point(|&edge| edge <= unit) % 2 == 1)
}
