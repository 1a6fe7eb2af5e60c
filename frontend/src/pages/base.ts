import "../styles/index.css";
import { offerDownloads } from "../exports/buttons";
import { refuseRepeats } from "../shared/forms";
import { keepCurrent } from "../shared/navigation";

keepCurrent();
refuseRepeats();
offerDownloads();
