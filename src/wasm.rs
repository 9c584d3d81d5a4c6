//! What only the WebAssembly needs: its structs cross as plain objects, as napi's do.
//!
//! tsify would do this with a wrapper type in each signature, which napi could not then share.

/// Here a failed allocation is a trap, which `lib/engine/wasm/` turns into an error.
pub type Text = String;

pub type Pieces = Vec<String>;

pub fn join(pieces: Pieces) -> Text {
    pieces.into_iter().collect()
}

/// A `Uint8Array` for a function to write to.
pub type Room = js_sys::Uint8Array;

pub fn fill<T>(room: Room, write: impl FnOnce(&mut [u8]) -> T) -> T {
    let mut bytes = vec![0; room.length() as usize];
    let result = write(&mut bytes);
    room.copy_from(&bytes);
    result
}

/// Makes each struct an argument if it derives `Deserialize`, and a result if it derives `Serialize`. The `for<'a>`
/// lets a bound stand that does not hold.
macro_rules! plain_objects {
    ($($kind:ty),*) => {$(const _: () = {
        use wasm_bindgen::convert::{FromWasmAbi, IntoWasmAbi, OptionIntoWasmAbi};
        use wasm_bindgen::{JsValue, describe::WasmDescribe};

        impl WasmDescribe for $kind {
            fn describe() {
                JsValue::describe();
            }
        }

        #[allow(unsafe_code)]
        impl FromWasmAbi for $kind where for<'a> Self: Deserialize<'a> {
            type Abi = <JsValue as FromWasmAbi>::Abi;

            unsafe fn from_abi(abi: Self::Abi) -> Self {
                // SAFETY: the type is described as a `JsValue`, so that is what the glue has passed.
                let object = unsafe { JsValue::from_abi(abi) };
                serde_wasm_bindgen::from_value(object).ok().expect("an argument has its type")
            }
        }

        impl IntoWasmAbi for $kind where for<'a> Self: Serialize {
            type Abi = <JsValue as IntoWasmAbi>::Abi;

            fn into_abi(self) -> Self::Abi {
                serde_wasm_bindgen::to_value(&self).ok().expect("a result is plain data").into_abi()
            }
        }

        impl OptionIntoWasmAbi for $kind where for<'a> Self: Serialize {
            fn none() -> <Self as IntoWasmAbi>::Abi {
                <JsValue as OptionIntoWasmAbi>::none()
            }
        }
    };)*};
}
pub(crate) use plain_objects;
