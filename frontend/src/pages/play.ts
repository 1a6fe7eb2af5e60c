import "../replay/replay.css";
import "../play/play.css";
import { startPlaying } from "../play/connection";
import { fitInWindow } from "../replay/fitting";
import { find } from "../shared/dom";
import { toastError } from "../shared/toast";

fitInWindow(find(".play"));
startPlaying(find(".play")).catch(toastError);
