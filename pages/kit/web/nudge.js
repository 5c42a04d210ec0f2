// Moves curves and dots that Plotly has drawn, by setting their coordinates and nothing else.
// Plotly's own way restyles every point, which takes several times as long. This relies on its SVG
// classes and axes' converters; a browser test compares the result with Plotly's.
import { repainter, reworder } from "./repaint.js";

const FAR = 1e5; // pixels; browsers draw longer dashed lines slowly, or not at all

const same = (a, b) => a === b || (a.length === b.length && a.every((value, k) => value === b[k]));

const groupOf = (plot, { uid }) => plot.querySelector(`.scatterlayer .trace${uid}`);

// The pixels of each run of points between gaps.
function runsOf({ x, y }, [across, down]) {
  const runs = [[]];
  for (let k = 0; k < x.length; k++) {
    const at = x[k] === null || y[k] === null ? [NaN] : [across.d2p(x[k]), down.d2p(y[k])];
    if (at.every(Number.isFinite)) runs.at(-1).push(at.map((pixel) => Math.round(10 * pixel) / 10));
    else runs.push([]);
  }
  return runs.filter((run) => run.length);
}

// A function that moves this trace, or null if it is not of a simple kind.
function mover(plot, trace, drawn) {
  const { mode, fill, line, marker, error_x, error_y, xaxis, yaxis } = drawn;
  const group = groupOf(plot, drawn);
  const plain = ["none", "toself"].includes(fill) && (line?.shape ?? "linear") === "linear";
  if (!group || !plain || mode.includes("text") || error_x?.visible || error_y?.visible) return null;
  const axes = [xaxis, yaxis].map((name) => plot._fullLayout[`${name[0]}axis${name.slice(1)}`]);
  const runs = runsOf(trace, axes);
  const points = mode.includes("markers") ? runs.flat() : [];
  const [lines, fills, dots] = [".js-line", ".js-fill", ".point"].map((name) => [...group.querySelectorAll(name)]);
  const missing = (mode.includes("lines") && !lines.length) || (fill === "toself" && !fills.length) || (points.length && !dots.length);
  const unlike = Object.values(marker ?? {}).some(Array.isArray) && points.length !== dots.length;
  if (missing || unlike || runs.some((run) => run.some(([x, y]) => Math.abs(x) + Math.abs(y) > FAR))) return null;

  return () => {
    const outline = (end) => runs.map((run) => `M${run.join("L")}${end}`).join("");
    lines.forEach((path, k) => (k ? path.remove() : path.setAttribute("d", outline(""))));
    fills[0]?.setAttribute("d", outline("Z"));
    points.forEach((at, k) => (dots[k] ?? dots[0].parentNode.appendChild(dots[0].cloneNode())).setAttribute("transform", `translate(${at})`));
    for (const spare of dots.slice(points.length)) spare.remove();
  };
}

// Returns whether it could. Plotly then knows the data but not their places, until it next draws.
export function nudge(plot, traces) {
  const images = [...plot.querySelectorAll(".heatmaplayer image")];
  const moves = traces.map((trace, k) => {
    const [was, drawn] = [plot.data[k], plot._fullData[k]];
    if (trace.type === "heatmap") return repainter(images.shift(), trace, was);
    if (!same(was.x, trace.x) || !same(was.y, trace.y)) return mover(plot, trace, drawn);
    return trace.mode === "text" && !same(was.text, trace.text) ? reworder(groupOf(plot, drawn), trace, was) : () => {};
  });
  if (moves.includes(null)) return false;
  moves.forEach((move, k) => {
    move();
    Object.assign(plot.data[k], traces[k]);
  });
  return true;
}
