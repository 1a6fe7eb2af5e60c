import { bindApiForms } from "../teams/api-forms";
import "../teams/teams.css";

bindApiForms();
