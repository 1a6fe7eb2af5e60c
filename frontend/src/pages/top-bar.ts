import { holdProject } from "../shared/project";

holdProject();
