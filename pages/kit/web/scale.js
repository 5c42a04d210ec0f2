// How a slider's values are found, read and written.

const tidy = (value, digits = 12) => Number(value.toPrecision(digits));

export function nearest(stops, value) {
  const above = stops.findIndex((stop) => stop >= value);
  if (above < 0) return stops.length - 1;
  return above > 0 && value - stops[above - 1] < stops[above] - value ? above - 1 : above;
}

export function written(value) {
  const size = Math.abs(value);
  return size && size < 1e-3 ? tidy(value, 3).toExponential() : String(tidy(value, size >= 1e4 ? 9 : 4));
}

// A typed value, brought within the limits; NaN if it is not a number.
export function typed(text, { low, high, zero, stops, integer }) {
  const bare = text.replace(/[\s_]/g, "").replace("−", "-");
  const grouped = integer && /^\d{1,3}([,.]\d{3})+$/.test(bare);
  const value = bare ? Number(grouped ? bare.replace(/[,.]/g, "") : bare.replace(",", ".")) : NaN;
  if (Number.isNaN(value) || (zero && value === 0)) return value;
  if (stops) return stops[nearest(stops, value)];
  return Math.min(high, Math.max(low, integer ? Math.round(value) : value));
}
