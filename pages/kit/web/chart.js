// A Plotly chart that is mounted once and then updated in place.
import { element, mounted } from "./dom.js";
import { createEditor } from "./editor.js";
import { saveButtons } from "./export.js";
import { charts } from "./frames.js";
import { createHandles } from "./handles.js";
import { drawLegend } from "./legend.js";
import { isAhead, isBusy, live } from "./live.js";
import { nudge } from "./nudge.js";
import { plotlyFor } from "./plotly.js";
import { themed } from "./theme.js";

// plotly.js would otherwise offer to send the chart to Plotly's service.
const CONFIG = { displayModeBar: false, showSendToCloud: false, typesetMath: false, doubleClick: false };
const AT_ONCE = { mode: "immediate", transition: { duration: 0 }, frame: { duration: 0, redraw: false } };
// During a drag, the paired charts and the small fit leave most of the time to the chart in front.
const SECONDARY_MS = 400;
const pause = (ms) => ms > 0 && new Promise((go) => setTimeout(go, ms));

// Everything but the coordinates. While it stays the same, curves and dots on fixed axes can be
// moved without redrawing the axes, in a third of the time. Null if the figure is not of that kind.
function fixturesOf(traces, layout) {
  const axes = Object.keys(layout).filter((name) => /^[xy]axis/.test(name));
  const drawing = layout.meta === "canvas"; // whose heat maps and words nudge.js can change too
  const movable = traces.every(({ type, x }) => (type === "scatter" ? x.length : drawing && type === "heatmap" && !x));
  if (!movable || !axes.every((name) => layout[name].range)) return null;
  return JSON.stringify([layout, traces.map(({ x, y, name, z, zmin, zmax, ...look }) => (drawing && look.mode === "text" ? { ...look, text: 0 } : look))]);
}

export default mounted((parent) => {
  const title = element("p", { class: "rl-title" });
  const legend = element("ul", { class: "rl-legend" });
  const plot = element("div", { class: "rl-plot" });
  const frame = element("div", { class: "rl-frame" }, plot);
  const root = element("figure", { class: "rl-chart" }, title, legend, frame);
  root.append(saveButtons(plot, () => data.name.replace(/^(main|wide)-/, "")));
  parent.append(root);
  const editor = createEditor(root, frame, plot);
  const placeHandles = createHandles(frame, plot);
  let data, fixtures;
  let shown, committed; // the props on show, and those of the last rerun
  let stale = false;
  let scheduled = false;
  let onScreen = true;
  let drawnAt = 0;
  let nudged = false; // Plotly has not seen where the traces now are
  let revision = 0; // tells Plotly to read the data again, even if it saw these very arrays before
  const isSecondary = () => root.closest(".st-key-rl-paired") || getComputedStyle(root).getPropertyValue("--rl-corner");

  async function schedule() {
    // A chart that nobody can see waits for the end of the drag.
    if (scheduled || !stale || (live.dragging && !onScreen)) return;
    scheduled = root.ariaBusy = true;
    try {
      if (live.dragging && isSecondary()) await pause(drawnAt + SECONDARY_MS - performance.now());
      const { figure } = data;
      const Plotly = await plotlyFor(figure);
      // A figure that came meanwhile may need more of plotly.js.
      if (figure === data.figure) await draw(Plotly);
    } finally {
      scheduled = root.ariaBusy = false;
    }
    schedule();
  }

  async function draw(Plotly) {
    stale = false;
    if (!root.isConnected) return;
    if (Plotly !== plot.library) {
      plot.library?.purge(plot);
      [plot.library, fixtures] = [Plotly, null];
    }
    root.classList.toggle("rl-drawing", data.figure.layout.meta === "canvas");
    const figure = themed(data.figure, root, frame.getBoundingClientRect());
    drawLegend(legend, figure);
    editor.update(data.edit);
    const size = { width: frame.clientWidth, height: frame.clientHeight };
    if (!size.width || !size.height) return;
    const hover = data.edit ? { hovermode: false } : {};
    // handles.js draws a slider's rule, so that moving it redraws no axes.
    const shapes = figure.layout.shapes?.filter((shape) => !shape.slider);
    const layout = { ...figure.layout, shapes, ...size, ...hover };
    const previous = fixtures;
    fixtures = fixturesOf(figure.data, layout);
    const onlyMoved = fixtures && fixtures === previous;
    if (onlyMoved && live.dragging && nudge(plot, figure.data)) nudged = true;
    else {
      const moved = figure.data.map(({ x, y, name }) => ({ x, y, name }));
      const animated = onlyMoved && layout.meta !== "canvas" && (!nudged || live.dragging);
      if (animated) await Plotly.animate(plot, { data: moved }, AT_ONCE);
      else await Plotly.react(plot, figure.data, { ...layout, datarevision: ++revision }, CONFIG);
      nudged &&= animated;
    }
    placeHandles(figure.layout.shapes);
    drawnAt = performance.now();
    root.dataset.draws = Number(root.dataset.draws ?? 0) + 1;
  }

  const resizing = new ResizeObserver(() => {
    const { width, height } = plot.layout ?? {};
    stale ||= width !== frame.clientWidth || height !== frame.clientHeight;
    schedule();
  });
  const watching = new IntersectionObserver(
    (entries) => ((onScreen = entries.at(-1).isIntersecting), schedule()),
  );
  resizing.observe(frame);
  watching.observe(frame);
  // A rerun that changes nothing sends nothing, yet must replace a frame. The pause lets an
  // update that was sent just before the echo be handled first.
  const catchUp = () => isBusy() || shown === committed || show(committed);
  const onIdle = () => ((stale ||= nudged && !live.dragging), schedule(), setTimeout(catchUp, 200));
  live.addEventListener("idle", onIdle);

  function show(next) {
    if (next === shown) return;
    shown = next;
    data = { ...data, ...next };
    if (title.textContent !== data.title) title.textContent = data.title;
    root.setAttribute("aria-label", data.alt);
    plot.figure = data.figure;
    if (plot._fullLayout && live.dragging) placeHandles(data.figure.layout.shapes);
    stale = true;
    schedule();
  }

  return {
    update(next) {
      charts.set(next.name, show);
      committed = next;
      if (!data || !isAhead()) show(next);
    },
    destroy() {
      if (charts.get(data.name) === show) charts.delete(data.name);
      resizing.disconnect();
      watching.disconnect();
      live.removeEventListener("idle", onIdle);
      plot.library?.purge(plot);
    },
  };
});
