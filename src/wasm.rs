//! What only the WebAssembly needs: its structs cross as plain objects, as napi's do.
//!
//! tsify would do this with a wrapper type in each signature, which napi could not then share.

#![allow(unsafe_code)]

use wasm_bindgen::JsValue;
use wasm_bindgen::convert::{FromWasmAbi, IntoWasmAbi, OptionIntoWasmAbi};
use wasm_bindgen::describe::WasmDescribe;

#[cfg(feature = "command")]
use crate::command;
use crate::{guard, host_lists, options};

/// Here a failed allocation is a trap, which `lib/engine/wasm/` turns into an error.
pub type Text = String;

/// A `Uint8Array` for a function to write to.
pub type Room = js_sys::Uint8Array;

pub fn fill<T>(room: Room, write: impl FnOnce(&mut [u8]) -> T) -> T {
    let mut bytes = vec![0; room.length() as usize];
    let result = write(&mut bytes);
    room.copy_from(&bytes);
    result
}

macro_rules! arguments {
    ($($kind:ty),*) => {$(
        impl WasmDescribe for $kind {
            fn describe() {
                JsValue::describe();
            }
        }

        impl FromWasmAbi for $kind {
            type Abi = <JsValue as FromWasmAbi>::Abi;

            unsafe fn from_abi(abi: Self::Abi) -> Self {
                // SAFETY: the type is described as a `JsValue`, so that is what the glue has passed.
                let object = unsafe { JsValue::from_abi(abi) };
                serde_wasm_bindgen::from_value(object).unwrap_or_else(|_| panic!("an argument has the wrong type"))
            }
        }
    )*};
}

macro_rules! results {
    ($($kind:ty),*) => {$(
        impl WasmDescribe for $kind {
            fn describe() {
                JsValue::describe();
            }
        }

        impl IntoWasmAbi for $kind {
            type Abi = <JsValue as IntoWasmAbi>::Abi;

            fn into_abi(self) -> Self::Abi {
                serde_wasm_bindgen::to_value(&self).unwrap_or_else(|_| panic!("a result is not plain data")).into_abi()
            }
        }

        impl OptionIntoWasmAbi for $kind {
            fn none() -> Self::Abi {
                <JsValue as OptionIntoWasmAbi>::none()
            }
        }
    )*};
}

arguments!(guard::Endpoint, options::PolicyOptions);
results!(crate::Progress, crate::Vocabulary, guard::Destination, options::OptionProblem);
results!(host_lists::ListSize, host_lists::ParsedList);
#[cfg(feature = "command")]
arguments!(command::RunOptions, command::FileOptions);
#[cfg(feature = "command")]
results!(command::Batch);
