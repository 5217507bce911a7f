// Fetches the chart's picture, and lets the user select states in it.
import { fetchPicture, Refusal } from "./api.js";
import { byId, setText } from "./dom.js";
import { heatGradient } from "./heat.js";
import { createOverlay } from "./overlay.js";
import { on, selectState, stateOf, view } from "./store.js";
import { fit, reveal, showPicture } from "./viewport.js";

const note = byId("picture-note");

/** @type {ReturnType<typeof createOverlay> | undefined} */
let overlay;
/** The host was not there to ask, so ask again once it is. */
let missed = false;

async function load() {
  const { chart } = view;
  overlay = undefined;
  missed = false;
  showPicture(undefined);
  setText(note, "Laying the chart out… The tree of states is live meanwhile.");
  const picture = await fetchPicture(view.population).catch((/** @type {Error} */ error) => error);
  if (chart !== view.chart) return;
  if (picture instanceof Error) {
    missed = !(picture instanceof Refusal);
    return setText(note, `There is no picture: ${picture.message.replace(/^error: /, "")}`);
  }
  setText(note, "");
  showPicture(picture);
  overlay = createOverlay(picture);
  overlay.paint();
}

byId("picture").onclick = ({ target }) => {
  const id = target instanceof Element && target.closest("g[id^=s]")?.id;
  if (id) selectState(stateOf(Number(id.slice(1))));
};

byId("heat-scale").style.background = heatGradient;
on(["population"], fit);
on(["chart"], load);
on(["overview"], () => missed && load());
on(["overview", "state", "agent"], () => overlay?.paint());
on(["state"], () => {
  const group = view.state && overlay && document.getElementById(`s${view.state.id}`);
  if (group) reveal(group);
});
