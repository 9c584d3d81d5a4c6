//! What the packer and the unpacker agree on. The packed bytes have no header to say it, as LZMA's header cannot go
//! with a preset dictionary.

/// LZMA's `lc`, `lp` and `pb`. Nothing in WebAssembly is aligned, so a byte's position predicts nothing.
pub const LITERAL_CONTEXT_BITS: u32 = 3;
pub const LITERAL_POSITION_BITS: u32 = 0;
pub const POSITION_BITS: u32 = 0;
/// Room to refer back over a whole module and the one that it is packed against.
pub const DICTIONARY_BYTES: u32 = 2 << 20;
