// The module with the rules, which every entry point shares.

import { connect, lazyModule } from "./bridge.js";
import code from "./wasm/rules.js";

export const rules = connect(lazyModule(code));
