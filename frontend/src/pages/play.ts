import "../replay/replay.css";
import "../play/play.css";
import { startPlaying } from "../play/connection";
import { find } from "../shared/dom";
import { toastError } from "../shared/toast";

startPlaying(find(".play")).catch(toastError);
