import { bindSetup } from "../mimic/setup";
import { find } from "../shared/dom";

bindSetup(find("#setup"), "/api/tune/");
