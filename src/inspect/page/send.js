// Sending a message to the picked agent, the selected state's agents, or all.
import { byId, find, makeField, report, setText, showEach } from "./dom.js";
import * as format from "./format.js";
import { act, on, view } from "./store.js";

const event = find(HTMLSelectElement, "event");
const recipients = find(HTMLSelectElement, "recipients");
const [toAgent, toState] = recipients.options;
const result = byId("send-result");

function showEvents() {
  const chosen = event.value;
  const names = view.chart.events.map(({ name }) => name);
  event.replaceChildren(...names.map((name) => new Option(name, name, false, name === chosen)));
  if (!names.length) event.append(new Option("no events", ""));
  showFields();
}

function showFields() {
  showEach(byId("fields"), view.chart.events[event.selectedIndex]?.fields ?? [], {
    key: ({ name, type }) => `${type} ${name}`,
    create: ({ name, type }) => makeField(name, type).row,
  });
}

/** The choice is never widened behind the user's back: with nobody to get it, nothing is sent. */
function showRecipients() {
  toAgent.disabled = view.slot === undefined;
  toState.disabled = !view.state;
  setText(toAgent, toAgent.disabled ? "one agent" : `agent ${view.slot}`);
  setText(toState, `all in ${view.state?.name ?? "a state"}`);
  find(HTMLButtonElement, "submit").disabled =
    !event.value || recipients.selectedOptions[0].disabled;
}

/** An empty field is left out, so it reads 0. */
function typedFields() {
  const inputs = [...byId("fields").querySelectorAll("input")].filter(({ value }) => value);
  return Object.fromEntries(inputs.map(({ ariaLabel, value }) => [ariaLabel, value]));
}

byId("send").onsubmit = async (submission) => {
  submission.preventDefault();
  const name = event.value;
  const answer = await act(result, "send", {
    version: view.chart.version,
    event: name,
    fields: typedFields(),
    agent: toAgent.selected ? view.slot : undefined,
    state: toState.selected ? view.state?.id : undefined,
  });
  if (!answer) return;
  const when = view.overview?.paused ? ". It arrives in the next step." : ".";
  report(result, `Sent ${name} to ${format.agents(answer.sent)}${when}`);
};

event.onchange = () => {
  report(result);
  showFields();
};
recipients.onchange = showRecipients;
on(["chart"], showEvents);
on(["state", "agent"], showRecipients);
on(["population"], () => report(result));
