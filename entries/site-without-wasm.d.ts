export { getSite, isSameSite } from './site'
