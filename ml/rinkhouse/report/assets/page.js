// Reads the filters from the URL, loads the matching rows and draws every [data-draw] element.
"use strict";

const activeFilters = {};
const datasets = {};
const partitionPromises = {};

// Called by the data scripts. Each of `groups` is [values of the filters `keys`, matching rows].
function registerDataset(name, keys, columns, groups) {
  (datasets[name] ??= { keys, columns, groups: [] }).groups.push(...groups);
}

function getSelectedRows(name) {
  const { keys, columns, groups } = datasets[name] ?? { groups: [] };
  return groups
    .filter(([values]) => keys.every((key, index) => values[index] === activeFilters[key]))
    .flatMap(([, rows]) => rows)
    .map((row) => Object.fromEntries(columns.map((column, index) => [column, row[index]])));
}

function loadPartition() {
  const partition = activeFilters[PAGE.partition_key] % PAGE.partition_count;
  if (!PAGE.partitions.includes(partition)) return null;
  return (partitionPromises[partition] ??= new Promise((onload, onerror) =>
    document.head.append(createHtml("script", { src: `data/${PAGE.name}/${partition}.js`, onload, onerror }))));
}

// The label and format of each filter that has a drop-down control.
const FILTER_CONTROLS = {
  season: ["Season", "season"],
  game_type: ["Games", "word"],
  strength: ["Strength", "word"],
  line_type: ["Unit", "word"],
  team: ["Team", "text"],
  edition: ["Tournament", "text"],
  source: ["Line-ups from", "word"],
};

// Sets `activeFilters` from the URL's `requested` values and renders the filter controls. Each filter
// offers only the values that occur with the earlier filters. Returns false if no data matches.
function resolveFilters(requested) {
  let choices = PAGE.choices;
  const controls = [];
  for (const [index, key] of PAGE.filters.entries()) {
    const values = getUniqueValues(choices.map((choice) => choice[index]));
    const requestedValue = values.find((value) => `${value}` === requested.get(key));
    activeFilters[key] = PAGE.is_detail && index === 0 ? requestedValue : (requestedValue ?? values[0]);
    if (activeFilters[key] === undefined) return false;
    choices = choices.filter((choice) => choice[index] === activeFilters[key]);
    if (!(key in FILTER_CONTROLS)) continue;
    const [label, format] = FILTER_CONTROLS[key];
    const options = values.map((value) => [value, formatValue(value, format)]);
    controls.push(createSelect(key, label, options, activeFilters[key], (value) => setFilter(key, value)));
  }
  document.getElementById("filters")?.replaceChildren(...controls);
  return true;
}

async function setFilter(key, value) {
  history.replaceState(null, "", `?${new URLSearchParams({ ...activeFilters, [key]: value })}`);
  await renderPage();
  document.querySelector(`#filters [name=${key}]`).focus();
}

function drawWidgets() {
  const widgets = {
    text: drawText, facts: drawFacts, table: drawTable, chart: drawChart, bars: drawBars,
    shots: drawShots, heat: drawHeat,
  };
  for (const container of document.querySelectorAll("[data-when]")) {
    const { from, where } = JSON.parse(container.dataset.when);
    container.hidden = !filterRows(getSelectedRows(from), where).length;
  }
  for (const container of document.querySelectorAll("[data-draw]")) {
    const spec = JSON.parse(container.dataset.draw);
    container.replaceChildren();
    if (container.closest("[hidden]")) continue;
    widgets[spec.widget](container, filterRows(getSelectedRows(spec.from), spec.where), spec);
  }
}

async function renderPage() {
  const main = document.querySelector("main");
  main.ariaBusy = "true";
  const hasData = resolveFilters(new URLSearchParams(location.search));
  await loadPartition();
  document.getElementById("content").hidden = !hasData;
  document.getElementById("empty-state").hidden = hasData;
  for (const link of document.querySelectorAll("[data-keeps-filters]")) {
    link.href = buildUrl(link.pathname.match(/(\w+)\.html$/)[1], {});
  }
  drawWidgets();
  if (hasData) document.title = `${main.querySelector("h1").innerText.replace(/\s+/g, " ")} · rinkhouse`;
  main.ariaBusy = "false";
}

function initSearch(form) {
  const entries = [
    ...SHARED.teams.map(([team]) => [formatValue(team, "club"), `team.html?${new URLSearchParams({ team })}`]),
    ...SHARED.players.map(([id]) => [getPlayerName(id), `player.html?player_id=${id}`]),
  ];
  const list = form.querySelector("ul");
  form.oninput = ({ target }) => {
    const matches = target.value.trim() ? entries.filter(([name]) => matchesQuery(target.value, name)) : [];
    list.replaceChildren(...matches.slice(0, 8).map(([name, href]) => createHtml("li", {}, createHtml("a", { href }, name))));
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    list.querySelector("a")?.click();
  };
}

addEventListener("DOMContentLoaded", () => {
  document.querySelectorAll("form[role=search]").forEach(initSearch);
  renderPage();
  // Redraw only when the width changes: phones fire `resize` when the address bar or keyboard moves.
  let width = innerWidth;
  addEventListener("resize", () => {
    if (width !== innerWidth) drawWidgets();
    width = innerWidth;
  });
});
