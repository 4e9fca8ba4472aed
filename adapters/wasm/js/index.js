/** The entry for browsers, which fetch the module from beside this file. */

import init from "./generated/rules.js";

await init();

export * from "./api.js";
