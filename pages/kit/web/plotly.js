// Loads as much of plotly.js as a figure needs. flat_plotly.py says what the flat part is.
import { element } from "./dom.js";

const flat = import("./plotly-flat.js").catch(() => ({ types: [] }));
let whole = null;

function loadWhole() {
  whole ??= new Promise((resolve, reject) => {
    const onload = () => resolve(window.Plotly);
    const onerror = () => ((whole = null), reject(new Error("plotly.js did not load")));
    const src = import.meta.resolve("./plotly-whole.js");
    document.head.append(element("script", { src, onload, onerror }));
  });
  return whole;
}

export async function plotlyFor({ data }) {
  const { Plotly, types } = await flat;
  return Plotly && data.every(({ type }) => types.includes(type)) ? Plotly : loadWhole();
}
