// An interactive file's page: the kit's sliders and charts, over frames that are all at hand.
import chart from "../chart.js";
import { element } from "../dom.js";
import { showFrame } from "../frames.js";
import { nearest } from "../scale.js";
import { createSlider, sliders } from "../slider.js";
import { markTerms } from "../terms.js";
import { live } from "./live.js";

const PLACES = ["lesson", "controls", "picture", "paired", "view", "numbers", "below"];

// The same piece gives the same object, by which a chart knows that it need not redraw.
function resolver(pieces) {
  const known = new Map();
  return function whole(value) {
    if (Array.isArray(value)) return value[0]?.constructor === Object ? value.map(whole) : value;
    if (value?.constructor !== Object) return value;
    if (!("$" in value)) return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, whole(part)]));
    if (!known.has(value.$)) known.set(value.$, whole(pieces[value.$]));
    return known.get(value.$);
  };
}

export default function open({ page, title, sentence, data, scene, lesson, pieces }) {
  const whole = resolver(pieces);
  const button = (text, onclick) => element("button", { class: "rl-button", onclick }, text);
  const main = element("main");
  const theme = button("", () => useTheme(!dark));
  const heading = element("div", {}, element("h1", {}, title), element("p", { class: "rl-caption" }, sentence));
  document.body.append(element("header", {}, heading, theme), main);
  let dark;
  let guess = null; // its place among the lesson's outcomes
  let values = {};
  let undo = [];

  const showing = () => (lesson && guess === null ? lesson.question : scene);

  function frameNow() {
    const { sliders: moving, frames } = showing();
    const at = moving.reduce((at, { key, stops, value }) => at * stops.length + nearest(stops, values[key] ?? value), 0);
    return whole(frames[at]);
  }

  function lessonButtons() {
    const answer = (k) => (([guess, values] = [k, {}]), build(), main.querySelector(".rl-lesson").focus());
    if (guess !== null) return [button("Set it up again", () => answer(guess)), button("Back to the question", () => answer(null))];
    return [...lesson.guesses, "Just show me"].map((text, k) => button(text, () => answer(k)));
  }

  function build() {
    for (const destroy of undo) destroy();
    const { sliders: moving, places } = showing();
    const part = Object.fromEntries(PLACES.map((name) => [name, element("div", { class: `rl-${name}-part`, tabindex: 0 })]));
    const rows = Object.fromEntries(PLACES.map((name) => [name, element("div", { class: "rl-row" })]));
    const views = moving.map((props) => [createSlider(part.controls), props]);
    part.controls.append(element("h2", {}, "Fixed in this file"), element("div", { "data-readout": "fixed" }));
    part.controls.append(element("p", { class: "rl-caption" }, `Data: ${data}.`));
    if (lesson) part.lesson.append(element("h2", {}, lesson.title));
    const { shown } = frameNow();
    const holders = [];
    for (const [name, place] of Object.entries(places)) {
      if (typeof (shown[name] ?? "") === "string") part[place].append(element("div", { "data-readout": name }));
      else {
        if (!rows[place].parentElement) part[place].append(rows[place]);
        holders.push([rows[place].appendChild(element("div")), shown[name]]);
      }
    }
    if (lesson) part.lesson.append(element("div", { class: "rl-tools" }, ...lessonButtons()));
    part.lesson.classList.add("rl-lesson");
    main.dataset.open = part.view.hasChildNodes() ? "view" : "fit";
    main.replaceChildren(...Object.values(part).filter((node) => node.hasChildNodes()));

    live.onChange = (changes) => {
      Object.assign(values, changes);
      const frame = frameNow();
      showFrame(frame);
      if (guess !== null) part.lesson.querySelector("b").textContent = `${lesson.outcomes[guess]} `;
      views.forEach(([view, props], k) => view.update({ ...props, value: frame.values[k] ?? values[props.key] }));
    };
    // A handle whose slider is fixed shows as disabled.
    for (const [, { figure }] of holders) {
      for (const { slider } of figure.layout.shapes ?? []) sliders.set(slider, { isEnabled: () => false, expect() {} });
    }
    undo = holders.map(([parentElement, data]) => chart({ parentElement, data }));
    undo.push(...views.map(([view]) => view.destroy));
    live.onChange({});
  }

  function useTheme(wanted) {
    dark = wanted;
    document.documentElement.style.colorScheme = dark ? "dark" : "light";
    theme.textContent = dark ? "Light" : "Dark";
    build();
  }

  markTerms(page);
  const system = matchMedia("(prefers-color-scheme: dark)");
  system.onchange = () => useTheme(system.matches);
  useTheme(system.matches);
}
