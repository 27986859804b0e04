/** A file, paste or setting that cannot be used. Its message names the cause and is fit to show to a person. */
export class InputError extends Error {
  override readonly name = 'InputError';
}
