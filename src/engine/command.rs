//! This thread's run of the command, as text functions and byte functions. `lib/command/run.js` drives it.

use std::cell::RefCell;

use super::policies::Handle;
use super::shapes::{self, reply_owned};
use crate::command::{self, CommandRun};
use crate::lines::Progress;
use crate::policy::Policy;
use crate::{Buffer, Reply};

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

pub(super) fn hide_credentials(text: &str, _: Handle, out: &mut Buffer) -> Option<Reply> {
    command::hide_credentials(text, out).map(|()| Reply::Written)
}

pub(super) fn guess_encoding(sample: &[u8], _: &Policy, out: &mut [u8]) -> Progress {
    copy(command::guess_encoding(sample).as_bytes(), out)
}

pub(super) fn skip_sample(bytes: &[u8], _: &Policy, _: &mut [u8]) -> Progress {
    Progress { read: command::sample_length(bytes), written: 0 }
}

pub(super) fn split_rows(input: &str, _: Handle, out: &mut Buffer) -> Option<Reply> {
    reply_owned(command::describe_rows(shapes::read(input)), out)
}

pub(super) fn start_run(settings: &str, _: Handle, _: &mut Buffer) -> Option<Reply> {
    RUN.set(Some(Box::new(CommandRun::new(shapes::read(settings)))));
    None
}

pub(super) fn start_file(settings: &str, _: Handle, _: &mut Buffer) -> Option<Reply> {
    with_run(|run| run.start_file(shapes::read(settings)));
    None
}

pub(super) fn read_argument(text: &[u8], policy: &Policy, _: &mut [u8]) -> Progress {
    with_run(|run| run.read_argument(policy, text));
    Progress { read: text.len(), written: 0 }
}

pub(super) fn read<const IS_LAST: bool>(bytes: &[u8], policy: &Policy, _: &mut [u8]) -> Progress {
    Progress { read: with_run(|run| run.read(policy, bytes, IS_LAST)), written: 0 }
}

pub(super) fn take_records(_: &str, _: Handle, out: &mut Buffer) -> Option<Reply> {
    reply_owned(with_run(CommandRun::take_records), out)
}

pub(super) fn take_printed(_: &[u8], _: &Policy, out: &mut [u8]) -> Progress {
    with_run(|run| run.take_printed(|printed| copy(printed, out)))
}
