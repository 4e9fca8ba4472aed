/**
 * Text that nobody can guess. `crypto.randomUUID` is missing over plain HTTP from another host.
 * @type {() => string}
 */
export const randomText = () => crypto.getRandomValues(new Uint32Array(5)).join("-");
