// Saves the report, with the fit's pictures, and any in its own tab, as they now stand.
import { element, mounted } from "./dom.js";
import { pictureOf } from "./export.js";

async function imageOf(plot) {
  const chart = plot.closest(".rl-chart");
  const title = chart.querySelector(".rl-title").textContent;
  const src = await pictureOf(plot, "svg");
  const image = element("img", { src, alt: chart.getAttribute("aria-label") });
  return (title && element("h2", {}, title).outerHTML) + image.outerHTML;
}

export default mounted((parent) => {
  let data;
  async function save() {
    const plots = [...document.querySelectorAll(":is(.st-key-rl-picture, .st-key-rl-view) .rl-plot")];
    const images = await Promise.all(plots.map(imageOf));
    const html = data.html.replace("<!--pictures-->", () => images.join(""));
    const href = URL.createObjectURL(new Blob([html], { type: "text/html" }));
    element("a", { href, download: data.name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
  parent.append(element("button", { class: "rl-button rl-large", onclick: save }, "HTML report"));
  return { update: (next) => (data = next) };
});
