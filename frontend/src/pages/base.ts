import "../styles/index.css";
import { offerDownloads } from "../exports/buttons";

offerDownloads();
