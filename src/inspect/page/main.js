// Each panel wires itself to the store when it is imported.
import "./agent.js";
import "./breaks.js";
import "./columns.js";
import "./header.js";
import "./history.js";
import "./members.js";
import "./picture.js";
import "./plot.js";
import "./send.js";
import "./tree.js";
import { keepPolling } from "./poll.js";

keepPolling();
