// What the command gives the core, and what `src/command/report.rs` writes in return.

import type { CheckResult, Link, RefusedLink } from '../../index'

/** `Settings` of `src/command/settings.rs`, where each is described. */
export type Settings = {
  find: boolean
  refused: boolean
  invert: boolean
  normalize: boolean
  clean: boolean
  key: boolean
  display: boolean
  host: boolean
  unique: boolean
  onlyCell: boolean
  prints: boolean
  records: boolean
  explains: boolean
  limit?: number
}

/** `Trouble` of the core, where each is described. */
export type Trouble =
  | 'NotDecoded'
  | 'TooLong'
  | 'HasBreak'
  | 'Formula'
  | 'GuessedHost'
  | 'GuessedTail'
  | 'CutWord'
  | 'HtmlEscape'
  | 'JsonEscape'
  | 'MailEscape'
  | 'OpenQuote'
  | 'HiddenRows'
  | 'LongRow'

/** What every record has. */
interface BaseRecord {
  line: number
  /** Where the record's text is in the batch's printed bytes. The range is empty if it has nothing to print. */
  start: number
  end: number
}

/** An argument, a line, a cell or a link. */
export interface Judged extends BaseRecord {
  isAccepted: boolean
  /** Whether it is among those that the flags select: the accepted, or with `--invert` the refused. */
  isShown: boolean
  /** Under `--host` and `--site`, where the host is in the batch's text. */
  formStart: number
  formEnd: number
  /** What `--unique` compares. */
  identity: string
  /** What `--json` prints. */
  result: ((CheckResult & { input: string }) | Link | RefusedLink) & { host?: string }
}

export interface Troubled extends BaseRecord {
  trouble: Trouble
  /** For `CutWord`, where the cut is in the line. */
  offset: number
}

/** The header, or a title above it. */
export interface Head extends BaseRecord {
  isHead: true
}

export interface Totals {
  accepted: number
  refused: number
  links: number
  /** How many of the accepted lines the fast path took. */
  batched: number
}

export interface Batch {
  records: (Judged | Troubled | Head)[]
  printedLength: number
  /** Of the whole run so far. */
  totals: Totals
}
