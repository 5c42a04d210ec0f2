// Fills a figure's colour roles and defaults from the page's theme.
import { element } from "./dom.js";

const ROLE = /^@(\w+)(?:\/([\d.]+))?$/;
const COLOUR_KEY = /colou?r(scale|s|way)?$/;
const NARROW_PIXELS = 560;
const palettes = new Map();

function paletteAt(node) {
  const scheme = getComputedStyle(node).colorScheme;
  if (!palettes.has(scheme)) palettes.set(scheme, {});
  const known = palettes.get(scheme);
  return (role, opacity = 1) => {
    if (!known[role]) {
      const probe = node.appendChild(element("i", { style: `color: var(--rl-${role})` }));
      known[role] = getComputedStyle(probe).color.match(/[\d.]+/g).slice(0, 3).join(",");
      probe.remove();
    }
    return `rgba(${known[role]},${opacity})`;
  };
}

// Only colour settings are searched, so a column called "@data" stays a name.
function coloured(value, colour, isColour = false) {
  if (typeof value === "string") {
    const role = isColour && ROLE.exec(value);
    return role ? colour(role[1], role[2]) : value;
  }
  if (Array.isArray(value)) {
    const isData = !isColour && (typeof value[0] !== "object" || Array.isArray(value[0]));
    return isData ? value : value.map((item) => coloured(item, colour, isColour));
  }
  if (!value || typeof value !== "object") return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, coloured(item, colour, COLOUR_KEY.test(key))]),
  );
}

// A drawing that is shown small must shrink its words too, or they would collide.
function textSize({ meta, xaxis, yaxis }, usual, frame) {
  if (meta !== "canvas" || !yaxis.scaleanchor || !frame) return usual;
  const width = Math.min(frame.width, (frame.height * xaxis.range[1]) / yaxis.range[0]);
  return Math.min(usual, width / 34);
}

// In the corner there is no room for curves' names, nor for any words in a figure of several panels.
function wordless({ data, layout }) {
  if (!layout.yaxis2) return { data: data.filter(({ meta }) => meta !== "curve names"), layout };
  const bare = { ...layout, annotations: [], margin: { l: 2, r: 2, t: 8, b: 2 } };
  for (const name of Object.keys(bare).filter((name) => /^[xy]axis/.test(name))) {
    bare[name] = { ...bare[name], title: { text: "" }, showticklabels: false };
  }
  return { data: data.filter(({ mode }) => mode !== "text"), layout: bare };
}

// In a narrow frame, `meta.narrow` amends the x axes. One that it hides takes its traces with it.
function fitted({ data, layout }, frame) {
  const narrow = frame?.width < NARROW_PIXELS && layout.meta?.narrow;
  if (!narrow) return { data, layout };
  for (const [name, changes] of Object.entries(narrow)) layout[name] = { ...layout[name], ...changes };
  const isHidden = ({ xaxis = "x" }) => layout[`xaxis${xaxis.slice(1)}`].visible === false;
  return { data: data.map((trace) => (isHidden(trace) ? { ...trace, visible: false } : trace)), layout };
}

// An axis title that is longer than its axis takes two lines, where Plotly would cut it.
function wrapped(text = "", pixels, size) {
  if (!pixels || text.includes("<") || 0.47 * size * text.length < pixels) return text;
  const spaces = [...text.matchAll(/ /g)].map(({ index }) => index);
  const [at] = spaces.sort((a, b) => Math.abs(2 * a - text.length) - Math.abs(2 * b - text.length));
  return at ? `${text.slice(0, at)}<br>${text.slice(at + 1)}` : text;
}

export function themed(figure, node, frame) {
  const colour = paletteAt(node);
  const style = getComputedStyle(node);
  const cramped = style.getPropertyValue("--rl-corner") && frame?.width < NARROW_PIXELS;
  const { data, layout } = fitted(coloured(cramped ? wordless(figure) : figure, colour), frame);
  const size = textSize(layout, parseFloat(style.fontSize), frame);
  const axis = (own) => ({
    gridcolor: colour("ink", 0.08),
    linecolor: colour("ink", 0.3),
    zerolinecolor: colour("ink", 0.2),
    exponentformat: "power",
    minexponent: 7,
    ...own,
  });
  for (const name of new Set(["xaxis", "yaxis", ...Object.keys(layout)])) {
    if (/^[xy]axis\d*$/.test(name)) {
      const title = { standoff: 8, font: { size }, ...layout[name]?.title };
      const [from, to] = layout[name]?.domain ?? [0, 1];
      const room = name[0] === "x" ? frame?.width - 3 * size : frame?.height - 2 * size;
      title.text = wrapped(title.text, (to - from) * room, size);
      layout[name] = axis({ automargin: true, fixedrange: true, ...layout[name], title });
    }
  }
  for (const name of layout.scene ? ["xaxis", "yaxis", "zaxis"] : []) {
    layout.scene[name] = axis({ gridcolor: colour("faint"), showspikes: false, ...layout.scene[name] });
  }
  return {
    data,
    layout: {
      font: { family: style.fontFamily, size: size * 0.93, color: colour("ink") },
      paper_bgcolor: colour("paper", 0),
      plot_bgcolor: colour("paper", 0),
      margin: { l: 4.4 * size, r: 12, t: 8, b: 3.1 * size },
      hovermode: "closest",
      hoverlabel: { bgcolor: colour("paper"), font: { color: colour("ink") } },
      dragmode: layout.scene ? "turntable" : false,
      uirevision: layout.scene ? "keep the camera" : undefined,
      showlegend: false,
      ...layout,
    },
  };
}
