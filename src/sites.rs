//! This thread's copy of the Public Suffix List, which `getSite` and the command's `--site` need.

use std::cell::RefCell;
use std::rc::Rc;

use is_url_http_core::site::SuffixList;

use crate::prelude::*;

thread_local! {
    pub(crate) static SUFFIXES: RefCell<Option<Rc<SuffixList>>> = const { RefCell::new(None) };
}

#[napi(catch_unwind)]
#[cfg_attr(feature = "wasm", wasm_bindgen)]
pub fn set_suffixes(groups: Text) {
    SUFFIXES.set(Some(Rc::new(SuffixList::parse(&groups))));
}
