// Where a worker starts.

import { runErrand } from "./errands.js";

addEventListener("message", (event) => runErrand(event.data));
