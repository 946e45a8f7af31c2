import { showMasthead } from "../shared/masthead.js";

showMasthead(null);
