/** The entry for Node, whose `fetch` reads no files. */

import { readFileSync } from "node:fs";
import { initSync } from "./generated/rules.js";

initSync({ module: readFileSync(new URL("generated/rules_bg.wasm", import.meta.url)) });

export * from "./api.js";
