// Saving a chart as a picture, with Plotly's own legend in place of the page's.
import { element } from "./dom.js";
import { plotlyFor } from "./plotly.js";
import { themed } from "./theme.js";

// On screen a chart may be as small as a corner of the stage, or hidden and never drawn.
const LEAST = { width: 640, height: 400 };

const escaped = (text) => element("p", {}, text).innerHTML;

// Pictures go on paper and slides, so they take the light theme whatever the page's.
function inLightTheme(plot) {
  const probe = plot.parentElement.appendChild(element("i", { style: "color-scheme: light" }));
  const { data, layout } = structuredClone(themed(plot.figure, probe));
  probe.remove();
  const { scene, width = 0, height = 0 } = plot.layout ?? {};
  if (layout.scene && scene) layout.scene.camera = scene.camera;
  return { data, layout: { ...layout, width: Math.max(width, LEAST.width), height: Math.max(height, LEAST.height) } };
}

export async function pictureOf(plot, format) {
  const { data, layout } = inLightTheme(plot);
  const labelled = (item) => ({ ...item, name: escaped(item.name ?? ""), showlegend: Boolean(item.name) });
  const figure = {
    data: data.map(labelled),
    layout: {
      ...layout,
      shapes: (layout.shapes ?? []).map(labelled),
      showlegend: true,
      legend: { orientation: "h", x: 0, y: 1.01, yanchor: "bottom" },
      font: { ...layout.font, family: "sans-serif" },
      paper_bgcolor: "white",
    },
  };
  const size = { width: layout.width, height: layout.height + 30, scale: format === "png" ? 2 : 1 };
  return (await plotlyFor(plot.figure)).toImage(figure, { format, ...size });
}

export function saveButtons(plot, nameOf) {
  const button = (format) => {
    const onclick = async () => {
      const href = await pictureOf(plot, format);
      element("a", { href, download: `${nameOf()}.${format}` }).click();
    };
    const text = format.toUpperCase();
    return element("button", { class: "rl-button", "aria-label": `Save as ${text}`, onclick }, text);
  };
  return element("div", { class: "rl-save" }, button("png"), button("svg"));
}
