// Keeps the store up to date, one request at a time.
import { Refusal } from "./api.js";
import { byId, report } from "./dom.js";
import {
  adoptChart,
  announce,
  ask,
  choosePopulation,
  on,
  pickAgent,
  selectState,
  stateOf,
  view,
} from "./store.js";

const interval = 500;

/** The user has acted since this round began, so its answers may be about something else. */
let outdated = false;
let wake = () => {};
let chartPopulation = 0;
let lastHit = "";

/** Goes to the agent that a break has stopped, once. @param {import("./api.js").Overview} overview */
function followHit({ hit, steps }) {
  const key = JSON.stringify([hit, steps]);
  if (!hit || key === lastHit) return;
  if (hit.population !== view.population) return choosePopulation(hit.population);
  lastHit = key;
  selectState(stateOf(hit.state));
  pickAgent(hit.agent);
}

async function refreshOverview() {
  const { population } = view;
  const overview = await ask("overview");
  if (overview.version !== view.chart.version || population !== chartPopulation) {
    const chart = await ask("chart");
    if (population !== view.population || chart.version !== overview.version) return;
    chartPopulation = population;
    adoptChart(chart);
  }
  if (outdated || population !== view.population) return;
  view.overview = overview;
  announce("overview");
  followHit(overview);
}

/** @param {unknown} error */
function keepRefusal(error) {
  if (error instanceof Refusal) return error;
  throw error;
}

async function refreshAgent() {
  if (view.slot === undefined || view.agentError) return;
  const answer = await ask("agent", { agent: view.slot }).catch(keepRefusal);
  if (outdated) return;
  if (answer instanceof Refusal) view.agentError = answer;
  else view.agent = answer;
  announce("agent");
}

async function refreshMembers() {
  if (!view.state) return;
  const details = { state: view.state.id, from: view.membersFrom, version: view.chart.version };
  const members = await ask("list", details).catch(keepRefusal);
  if (outdated || members instanceof Refusal) return; // the chart has just been reloaded
  view.members = members;
  announce("members");
}

async function refresh() {
  let trouble;
  try {
    for (const part of [refreshOverview, refreshAgent, refreshMembers]) if (!outdated) await part();
  } catch (error) {
    trouble = error;
  }
  report(byId("trouble"), trouble);
  document.body.classList.toggle("cut-off", Boolean(trouble));
}

const rest = () =>
  new Promise((resolve) => {
    wake = () => resolve(undefined);
    setTimeout(wake, interval);
  });

export async function keepPolling() {
  on(["outdated"], () => {
    outdated = true;
    wake();
  });
  for (;;) {
    outdated = false;
    if (!document.hidden) await refresh();
    if (!outdated) await rest();
  }
}
