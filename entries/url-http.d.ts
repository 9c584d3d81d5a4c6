import { normalizeUrl } from '../index'

/** Replaces the package url-http. */
export = normalizeUrl
