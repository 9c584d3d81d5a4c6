//! The core's data, which `scripts/build.js` writes out for the entries that are plain JavaScript.

use is_url_http_core::address::{EMBEDDING_IPV4, IPV4_BLOCKS, IPV6_BLOCKS, Scope};
use is_url_http_core::policy::{COMMON_TLDS, KEYBOARD, NUMBER_SCHEMES};
use is_url_http_core::{UNICODE_VERSION, tld};

use crate::prelude::*;

#[napi(object, object_from_js = false)]
pub struct BuiltInData {
    pub unicode_version: &'static str,
    /// Sorted, in punycode.
    pub tlds: Vec<String>,
    /// Those that are not ASCII, decoded.
    pub unicode_tlds: Vec<String>,
    /// Each row has a block's prefix in binary, and its scope. The first match wins.
    pub ipv4_blocks: Vec<Vec<String>>,
    /// A row with no scope stands for addresses that have the scope of their last 32 bits.
    pub ipv6_blocks: Vec<Vec<String>>,
    pub number_schemes: Vec<String>,
    pub common_tlds: Vec<String>,
    pub keyboard: String,
}

fn row(address: &[u8], prefix_length: u8, scope: Option<Scope>) -> Vec<String> {
    let bits: String = address.iter().map(|byte| format!("{byte:08b}")).collect();
    let prefix = &bits[..prefix_length.into()];
    [prefix].into_iter().chain(scope.map(Scope::name)).map(String::from).collect()
}

#[napi(catch_unwind)]
pub fn built_in_data() -> BuiltInData {
    let mut tlds: Vec<_> = tld::all().collect();
    tlds.sort_unstable();
    let decode = |tld: &String| idna::punycode::decode_to_string(tld.strip_prefix("xn--")?);
    let ipv4 = IPV4_BLOCKS.iter().map(|&(block, scope)| (block, Some(scope)));
    let ipv6 = IPV6_BLOCKS.iter().map(|&(block, scope)| (block, Some(scope)));
    let ipv6 = EMBEDDING_IPV4.into_iter().map(|block| (block, None)).chain(ipv6);
    BuiltInData {
        unicode_version: UNICODE_VERSION,
        unicode_tlds: tlds.iter().filter_map(decode).collect(),
        tlds,
        ipv4_blocks: ipv4
            .map(|(block, scope)| row(&block.addr().octets(), block.prefix_len(), scope))
            .collect(),
        ipv6_blocks: ipv6
            .map(|(block, scope)| row(&block.addr().octets(), block.prefix_len(), scope))
            .collect(),
        number_schemes: NUMBER_SCHEMES.map(to_string).into(),
        common_tlds: COMMON_TLDS.map(to_string).into(),
        keyboard: to_string(KEYBOARD),
    }
}
