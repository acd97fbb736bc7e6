// Fetches status.json and shows it. Strings enter the page only as text nodes.

import {clock, drawChart} from "./chart.js";

const REFRESH_MILLIS = 2_000;
const TIMEOUT_MILLIS = 30_000;
const PHASES = {
  starting: ["Starting", ""],
  rebalancing: ["Taking on tasks", ""],
  running: ["Ready", "good"],
  stopping: ["Stopping", ""],
  failed: ["Failed", "bad"],
};

const byId = id => document.getElementById(id);
const whole = new Intl.NumberFormat("en").format;
const short = new Intl.NumberFormat("en", {notation: "compact", maximumSignificantDigits: 3}).format;
const counted = (count, noun) => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;
const seconds = value => `${short(value)} s`;

function duration(value) {
  if (value >= 7_200) return `${short(value / 3_600)} h`;
  if (value >= 120) return `${short(value / 60)} min`;
  return value > 0 && value < 1 ? `${Math.round(value * 1_000)} ms` : seconds(value);
}

function bytes(value) {
  const units = ["B", "kB", "MB", "GB", "TB"];
  const power = Math.min(units.length - 1, Math.floor(Math.log10(Math.max(1, value)) / 3));
  return `${whole(Number((value / 1_000 ** power).toPrecision(3)))} ${units[power]}`;
}

function element(name, className, ...children) {
  const node = document.createElement(name);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

function showState(text, mood) {
  byId("state").className = mood;
  if (byId("state").textContent !== text) byId("state").textContent = text;
}

// A list that has not changed is left alone, so that text in it stays selected.
function fill(id, children) {
  const same = (child, i) => child.isEqualNode(byId(id).children[i]);
  if (children.length !== byId(id).children.length || !children.every(same)) byId(id).replaceChildren(...children);
}

function showHeader({instance, phase, ready, tasks, troubles}) {
  document.title = `Byline ${instance.application}`;
  fill("application", [element("span", "", instance.application)]);
  const words = `Publishes to ${instance.output} every ${duration(instance.window)}, with ${counted(tasks, "task")} here`;
  fill("instance", [element("span", "", words)]);
  showState(...(phase === "running" && !ready ? ["Held up", "bad"] : PHASES[phase]));
  fill("troubles", troubles.map(trouble => element("li", "", trouble)));
}

function showFigures(status) {
  const {counts} = status;
  fill("figures", [
    ["Oldest unpublished", duration(status.oldest_unpublished), `${counted(status.dirty_blocks, "block")} waiting`],
    ["Lag", whole(status.lag), "records to read"],
    ["Events applied", whole(counts.events), `${whole(counts.losing_events)} of them outranked`],
    ["Signatures published", whole(status.signatures), `in ${counted(status.datasets, "dataset")}`],
    ["Generations committed", whole(counts.commits), `${counted(counts.conflicts, "conflict")}, ${counted(counts.failures, "failure")}`],
    ["Written", bytes(counts.bytes_written), `in ${counted(counts.objects_written, "object")}`],
  ].map(([name, value, note]) =>
    element("div", "", element("dt", "", name), element("dd", "value", value), element("dd", "note", note))));
}

function showCharts({timeline, at: now, instance}) {
  const levels = name => timeline.map(point => [point.at, point[name]]);
  const rates = name => timeline.slice(1).map((point, i) =>
    [point.at, 1_000 * (point[name] - timeline[i][name]) / Math.max(1, point.at - timeline[i].at)]);
  const period = {since: timeline[0]?.at ?? now, now};
  const mark = {value: instance.window, label: "window"};
  drawChart(byId("events"), rates("events"), {...period, format: short});
  drawChart(byId("freshness"), levels("oldest_unpublished"), {...period, format: seconds, mark});
  drawChart(byId("commits"), rates("commits"), {...period, format: short});
  drawChart(byId("lag"), levels("lag"), {...period, format: short});
}

function showTable(id, rows) {
  const filled = rows.map(cells => element("tr", "", ...cells.map(cell => element("td", "", cell))));
  fill(id, filled.length > 0 ? filled : [element("tr", "", element("td", "none", "None"))]);
}

function show(status) {
  const causes = list => list.map(cause => [cause.text, whole(cause.count)]);
  showHeader(status);
  showFigures(status);
  showTable("slowest", status.slowest.map(refresh => [
    refresh.block,
    refresh.millis === 0 ? "under 1 ms" : duration(refresh.millis / 1_000),
    whole(refresh.signatures),
    bytes(refresh.bytes),
    clock(refresh.at),
  ]));
  showTable("withheld", causes(status.withheld));
  showTable("dead-letters", causes(status.dead_letters));
  // Last, since long tables can bring a scroll bar that narrows the charts.
  showCharts(status);
}

async function fetchStatus() {
  try {
    const reply = await fetch("status.json", {signal: AbortSignal.timeout(TIMEOUT_MILLIS)});
    return reply.ok ? await reply.json() : null;
  } catch {
    return null;
  }
}

async function refresh() {
  const status = await fetchStatus();
  setTimeout(refresh, REFRESH_MILLIS);
  document.body.classList.toggle("stale", status === null);
  if (status === null) {
    showState("No answer", "bad");
  } else {
    show(status);
  }
}

refresh();
