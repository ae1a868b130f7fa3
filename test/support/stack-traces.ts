// CDKTF captures a stack trace on a plain object for every token, and Jest would map each frame to its source. No test
// reads those traces, so only errors get one.
const { prepareStackTrace } = Error;

Error.prepareStackTrace = (holder, frames) =>
  Object.getPrototypeOf(holder) === Object.prototype ? '' : prepareStackTrace!(holder, frames);
