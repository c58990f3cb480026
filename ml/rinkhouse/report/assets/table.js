// A sortable table. A leader board adds a search box and filters for position and minutes.
"use strict";

// The "Regulars" filter keeps players with at least this share of their position's maximum minutes.
const REGULAR_SHARE = 0.2;
const MINUTES_OPTIONS = [
  ["regulars", "Regulars"],
  [0, "Any"],
  ...[50, 100, 200, 500, 1000].map((minimum) => [minimum, `${minimum}+`]),
];
const ROLE_OPTIONS = [["", "All"], ["F", "Forwards"], ["D", "Defence"], ["G", "Goalies"]];

const isNumeric = ({ format }) => format === "duration" || !(format in NAMED_FORMATS);

function createSelect(name, label, options, selectedValue, onSelect) {
  const createOption = ([value, text]) => createHtml("option", { value, selected: `${value}` === `${selectedValue}` }, text);
  const onchange = (event) => onSelect(event.target.value);
  return createHtml("label", {}, label, createHtml("select", { name, onchange }, options.map(createOption)));
}

// Null values sort last in both directions.
function sortRows(rows, { key, format }, descending) {
  const getSortKey = (row) => (format.startsWith("player") ? formatValue(row[key], format) : row[key]);
  const compareValues = (a, b) => (typeof a === "string" ? a.localeCompare(b) : a - b);
  const presentRows = rows.filter((row) => row[key] != null);
  presentRows.sort((a, b) => compareValues(getSortKey(a), getSortKey(b)) * (descending ? -1 : 1));
  return [...presentRows, ...rows.filter((row) => row[key] == null)];
}

function applyFilters(rows, columns, { query, role, minutes }) {
  const maxMinutesByRole = {};
  for (const row of rows) maxMinutesByRole[row.role] = Math.max(maxMinutesByRole[row.role] ?? 0, row.minutes ?? 0);
  // The "Regulars" filter does not apply during a search, or to players whose ice time is unknown.
  const isRegular = (row) => query || row.minutes == null || row.minutes >= maxMinutesByRole[row.role] * REGULAR_SHARE;
  const textColumns = columns.filter((column) => !isNumeric(column));
  return rows.filter(
    (row) =>
      (!role || row.role === role) &&
      (minutes === "regulars" ? isRegular(row) : (row.minutes ?? 0) >= Number(minutes)) &&
      (!query || matchesQuery(query, formatTooltip(row, textColumns))),
  );
}

// On a narrow screen, move the tab's sort column directly after the first column.
function orderColumns({ columns: [name, ...rest], sort }) {
  if (innerWidth < 600) rest.sort((a, b) => (b.key === sort) - (a.key === sort));
  return [name, ...rest];
}

// A blue (good) or orange (bad) background. `tint` is [neutral value, offset for the strongest blue].
function getCellStyle(value, tint) {
  if (!tint || value == null) return null;
  const intensity = Math.max(-1, Math.min(1, (value - tint[0]) / tint[1]));
  const colour = intensity > 0 ? "var(--blue)" : "var(--orange)";
  return `background: color-mix(in srgb, ${colour} ${Math.abs(intensity) * 32}%, transparent)`;
}

function createToolbar(rows, view, updateView) {
  const roles = ROLE_OPTIONS.filter(([role]) => !role || rows.some((row) => row.role === role));
  const oninput = (event) => updateView({ query: event.target.value.trim() });
  return createHtml("div", { class: "controls" },
    createHtml("label", {}, "Search", createHtml("input", { type: "search", name: "find", value: view.query, oninput })),
    roles.length > 1 && createSelect("role", "Position", roles, view.role, (role) => updateView({ role })),
    "minutes" in rows[0] &&
      createSelect("minutes", "Minutes", MINUTES_OPTIONS, view.minutes, (minutes) => updateView({ minutes })),
  );
}

function drawTable(container, rows, { tabs, limit, board, top }) {
  if (!rows.length) return container.append(createHtml("p", { class: "note" }, "There are none."));
  const getTabDefaults = (tab) => ({ tab, sort: tabs[tab].sort, descending: true });
  // The view state is stored on the container, so that it persists when a page filter changes.
  const view = (container.view ??= { ...getTabDefaults(0), query: "", role: "", minutes: board ? "regulars" : 0, limit });
  const body = createHtml("div");

  function updateView(changes) {
    const [scrollLeft, focusedName] = [body.querySelector(".scroll")?.scrollLeft, document.activeElement.name];
    Object.assign(view, changes);
    body.replaceChildren();
    populateElement(body, {}, renderContents());
    if (changes.tab == null && scrollLeft) body.querySelector(".scroll").scrollLeft = scrollLeft;
    if (focusedName) body.querySelector(`[name="${focusedName}"]`)?.focus({ preventScroll: true });
  }

  function createHeaderCell(column) {
    const isSorted = column.key === view.sort;
    const descending = isSorted ? !view.descending : isNumeric(column);
    const onclick = () => updateView({ sort: column.key, descending });
    const direction = isSorted && (view.descending ? "descending" : "ascending");
    return createHtml("th", { scope: "col", class: isNumeric(column) && "number", "aria-sort": direction },
      top ? column.label : createHtml("button", { name: column.key, title: column.help, onclick }, column.label));
  }

  function createCell(row, column) {
    const style = getCellStyle(row[column.key], column.tint);
    return createHtml("td", { class: isNumeric(column) ? "number" : column.format, style }, renderCell(row, column));
  }

  function renderContents() {
    const columns = orderColumns(tabs[view.tab]);
    const sortColumn = columns.find((column) => column.key === view.sort);
    const filteredRows = applyFilters(rows, columns, view);
    const visibleRows = (sortColumn ? sortRows(filteredRows, sortColumn, view.descending) : filteredRows).slice(0, view.limit);
    const createTab = ({ name }, index) =>
      createHtml("button", { name: `tab${index}`, "aria-pressed": `${index === view.tab}`, onclick: () => updateView(getTabDefaults(index)) }, name);
    const createRow = (row) => createHtml("tr", { class: row.is_small && "small" }, columns.map((column) => createCell(row, column)));
    const isRanked = top || (board && isNumeric(sortColumn) && !view.query);
    const showMore = () => updateView({ limit: view.limit + 250 });
    return [
      tabs.length > 1 && createHtml("div", { class: "tabs" }, tabs.map(createTab)),
      createHtml("div", { class: "scroll" },
        createHtml("table", { class: isRanked && "ranked" },
          createHtml("thead", {}, createHtml("tr", {}, columns.map(createHeaderCell))),
          createHtml("tbody", {}, visibleRows.map(createRow)))),
      createHtml("p", { class: "note", role: "status" },
        !top && visibleRows.length < rows.length && `Showing ${visibleRows.length} of ${formatValue(rows.length, "0")}. `,
        visibleRows.some((row) => row.is_small) && "† Small sample. ",
        !top && visibleRows.length < filteredRows.length && createHtml("button", { name: "more", onclick: showMore }, "Show more")),
    ];
  }

  updateView({});
  populateElement(container, {}, [board && createToolbar(rows, view, updateView), body]);
}
