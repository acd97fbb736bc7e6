// Draws one series over time as SVG.

const MARGIN = {top: 14, right: 8, bottom: 22, left: 52};
const MIN_SPAN = 60_000;
const TIME_STEPS = [15_000, 30_000, 60_000, 120_000, 300_000, 600_000];
const TIME_LABEL_WIDTH = 80;

export const clock = at => new Date(at).toLocaleTimeString("en-GB");

// points are [epoch milliseconds, value], oldest first. mark is an optional level, as {value, label}.
export function drawChart(box, points, {since, now, format, mark}) {
  const right = box.clientWidth - MARGIN.right;
  const bottom = box.clientHeight - MARGIN.bottom;
  const start = Math.min(now - MIN_SPAN, since);
  const peak = Math.max(0, ...points.map(([, value]) => value));
  const levels = roundLevels(Math.max(peak, mark?.value ?? 0, 1));
  const x = at => MARGIN.left + (right - MARGIN.left) * (at - start) / (now - start);
  const y = value => bottom - (bottom - MARGIN.top) * value / levels.at(-1);
  const across = (kind, value) => shape("line", {class: kind, x1: MARGIN.left, x2: right, y1: y(value), y2: y(value)});

  const summary = `Latest ${format(points.at(-1)?.[1] ?? 0)}, highest ${format(peak)}`;
  const chart = shape("svg", {role: "img", "aria-label": summary});
  for (const level of levels) {
    chart.append(across("grid", level), label(format(level), MARGIN.left - 8, y(level) + 4, "end"));
  }
  for (const at of roundTimes(start, now, (right - MARGIN.left) / TIME_LABEL_WIDTH)) {
    if (x(at) < right - TIME_LABEL_WIDTH / 4) {
      chart.append(label(clock(at), x(at), bottom + 16, "middle"));
    }
  }
  if (points.length > 0) {
    const line = points.map(([at, value]) => `${x(at).toFixed(1)},${y(value).toFixed(1)}`).join(" ");
    chart.append(
      shape("polygon", {class: "area", points: `${x(points[0][0])},${bottom} ${line} ${x(points.at(-1)[0])},${bottom}`}),
      shape("polyline", {class: "series", points: line}));
  }
  if (mark) {
    chart.append(across("mark", mark.value), label(mark.label, right, y(mark.value) - 4, "end"));
  }
  points.forEach(([at, value], i) => {
    const width = i === 0 ? 1 : Math.max(1, x(at) - x(points[i - 1][0]));
    const strip = {class: "hover", x: x(at) - width / 2, y: MARGIN.top, width, height: bottom - MARGIN.top};
    chart.append(shape("rect", strip, shape("title", {}, `${format(value)} at ${clock(at)}`)));
  });
  box.replaceChildren(chart);
}

// From 0 to at least highest, in up to four steps of 1, 2 or 5 times a power of ten.
function roundLevels(highest) {
  const power = 10 ** Math.floor(Math.log10(highest / 4));
  const step = [1, 2, 5, 10].map(times => times * power).find(size => 4 * size >= highest);
  return Array.from({length: Math.ceil(highest / step) + 1}, (_, i) => i * step);
}

function roundTimes(start, end, most) {
  const step = TIME_STEPS.find(size => (end - start) / size <= most) ?? (end - start) / 2;
  const first = Math.ceil(start / step);
  return Array.from({length: Math.floor(end / step) - first + 1}, (_, i) => (first + i) * step);
}

function label(text, x, y, anchor) {
  return shape("text", {x, y, "text-anchor": anchor}, text);
}

function shape(name, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", name);
  Object.entries(attributes).forEach(([key, value]) => node.setAttribute(key, value));
  node.append(...children);
  return node;
}
