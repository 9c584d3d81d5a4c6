//! This thread's run of the command, as text functions and byte functions. `lib/command/run.js` drives it.

use std::cell::RefCell;

use super::byte_functions::ByteFunction;
use super::policies::Handle;
use super::shapes::{self, reply_owned};
use super::sites::with_suffixes;
use super::text_functions::TextFunction;
use is_url_http_command::{self as command, CommandRun};
use is_url_http_core::lines::Progress;
use is_url_http_core::policy::Policy;
use is_url_http_core::{Buffer, Reply};

/// Without the feature these two tables are empty, and so the linker leaves out all of `src/command/`.
const IS_BUILT_IN: bool = cfg!(feature = "command");

pub(super) const TEXT_FUNCTIONS: &[(&str, TextFunction)] = if IS_BUILT_IN {
    &[
        ("hideCredentials", hide_credentials),
        ("escapeControls", escape_controls),
        ("startRun", start_run),
        ("startFile", start_file),
        ("finishRun", finish_run),
        ("takeBatch", take_batch),
    ]
} else {
    &[]
};

pub(super) const BYTE_FUNCTIONS: &[(&str, ByteFunction)] = if IS_BUILT_IN {
    &[
        ("guessEncoding", guess_encoding),
        ("readArgument", read_argument),
        ("readSome", read::<false>),
        ("readLast", read::<true>),
        ("takePrinted", take_printed),
    ]
} else {
    &[]
};

thread_local! {
    static RUN: RefCell<Option<Box<CommandRun>>> = const { RefCell::new(None) };
}

fn with_run<T>(then: impl FnOnce(&mut CommandRun) -> T) -> T {
    RUN.with_borrow_mut(|run| then(run.as_mut().expect("the run has started")))
}

fn copy(bytes: &[u8], out: &mut [u8]) -> Progress {
    out[..bytes.len()].copy_from_slice(bytes);
    Progress { read: 0, written: bytes.len() }
}

fn hide_credentials(text: &str, _: Handle, out: &mut Buffer) -> Option<Reply> {
    command::hide_credentials(text, out).map(|()| Reply::Written)
}

fn guess_encoding(sample: &[u8], _: &Policy, out: &mut [u8]) -> Progress {
    copy(command::guess_encoding(sample).as_bytes(), out)
}

fn escape_controls(text: &str, _: Handle, out: &mut Buffer) -> Option<Reply> {
    let mut escaped = Vec::new();
    command::escape_controls(text.as_bytes(), &mut escaped);
    reply_owned(escaped, out)
}

fn start_run(settings: &str, _: Handle, _: &mut Buffer) -> Option<Reply> {
    let suffixes = with_suffixes(|suffixes| suffixes.cloned());
    RUN.set(Some(Box::new(CommandRun::new(shapes::read(settings), shapes::read(settings), suffixes))));
    None
}

fn finish_run(_: &str, _: Handle, _: &mut Buffer) -> Option<Reply> {
    with_run(CommandRun::finish);
    None
}

fn start_file(settings: &str, _: Handle, _: &mut Buffer) -> Option<Reply> {
    with_run(|run| run.start_file(shapes::read(settings)));
    None
}

fn read_argument(text: &[u8], policy: &Policy, _: &mut [u8]) -> Progress {
    with_run(|run| run.read_argument(policy, text));
    Progress { read: text.len(), written: 0 }
}

fn read<const IS_LAST: bool>(bytes: &[u8], policy: &Policy, _: &mut [u8]) -> Progress {
    Progress { read: with_run(|run| run.read(policy, bytes, IS_LAST)), written: 0 }
}

fn take_batch(_: &str, _: Handle, out: &mut Buffer) -> Option<Reply> {
    reply_owned(with_run(CommandRun::take_batch), out)
}

fn take_printed(_: &[u8], _: &Policy, out: &mut [u8]) -> Progress {
    with_run(|run| run.take_printed(|printed| copy(printed, out)))
}
