// For nudge.js: new colours for the heat maps of a drawing, and new words for its labels.
import { element } from "./dom.js";

const SHADES = 256;

function canvasOf(width, height) {
  return element("canvas", { width, height }).getContext("2d", { willReadFrequently: true });
}

function shadesOf(colorscale) {
  const strip = canvasOf(SHADES, 1);
  strip.fillStyle = strip.createLinearGradient(0, 0, SHADES, 0);
  for (const [at, colour] of colorscale) strip.fillStyle.addColorStop(at, colour);
  strip.fillRect(0, 0, SHADES, 1);
  return strip.getImageData(0, 0, SHADES, 1).data;
}

// A function that repaints this heat map, whose first row is at the top; null if it is not drawn.
export function repainter(image, { z, zmin, zmax, colorscale }, was) {
  if (!image || z.length !== was.z.length || z[0].length !== was.z[0].length) return null;
  return () => {
    const [shades, picture] = [shadesOf(colorscale), canvasOf(z[0].length, z.length)];
    const pixels = picture.createImageData(z[0].length, z.length);
    z.flat().forEach((value, k) => {
      const shade = Math.min(SHADES - 1, Math.max(0, Math.floor((SHADES * (value - zmin)) / (zmax - zmin))));
      if (value !== null) pixels.data.set(shades.subarray(4 * shade, 4 * shade + 4), 4 * k);
    });
    picture.putImageData(pixels, 0, 0);
    image.style.imageRendering = "pixelated";
    image.setAttributeNS("http://www.w3.org/1999/xlink", "href", picture.canvas.toDataURL());
  };
}

// The same for labels that stay in their places. Only plain or wholly bold ones can be reworded.
export function reworder(group, { text }, was) {
  const labels = group?.querySelectorAll(".textpoint text") ?? [];
  const changed = text.map((_, k) => k).filter((k) => text[k] !== was.text[k]);
  const parts = (markup) => /^(<b>)?([^<&]+)(<\/b>)?$/.exec(markup);
  const simple = (k) => parts(text[k]) && parts(was.text[k]) && parts(text[k])[1] === parts(was.text[k])[1];
  if (labels.length !== text.length || !changed.every(simple)) return null;
  return () => {
    for (const k of changed) {
      (labels[k].querySelector("tspan") ?? labels[k]).textContent = parts(text[k])[2];
      labels[k].removeAttribute("data-unformatted"); // by which Plotly would take it for unchanged
    }
  };
}
