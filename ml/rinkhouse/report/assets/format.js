// Formats values as text and links, according to a column's `format` in glossary.yml.
"use strict";

const PLAYER_NAMES = new Map(SHARED.players);
const TEAM_NAMES = new Map(SHARED.teams);
const MISSING_TEXT = "–";
const PERIOD_SECONDS = 1200;

const formatDuration = (seconds) =>
  `${Math.floor(seconds / 60)}:${String(Math.round(seconds) % 60).padStart(2, "0")}`;

const formatPeriod = (period) => ["1st", "2nd", "3rd", "OT"][period - 1] ?? `${period - 3}OT`;

const getPlayerName = (id) => PLAYER_NAMES.get(id) ?? `Player ${id}`;

const NAMED_FORMATS = {
  text: String,
  game: String,
  team: String,
  club: (team) => `${team} ${TEAM_NAMES.get(team)}`,
  player: getPlayerName,
  players: (ids) => ids.map(getPlayerName).join(", "),
  word: (code) => (Object.hasOwn(SHARED.words, code) ? SHARED.words[code] : String(code)),
  season: (season) => `${String(season).slice(0, 4)}-${String(season).slice(6)}`,
  duration: formatDuration,
  clock(seconds) {
    const period = Math.max(1, Math.ceil(seconds / PERIOD_SECONDS));
    return `${formatPeriod(period)} ${formatDuration(seconds - PERIOD_SECONDS * (period - 1))}`;
  },
};

const numberFormatCache = {};

// `format` is a key of NAMED_FORMATS, or a count of decimal places with the optional prefixes "+"
// (always show the sign) and "%" (show a fraction as a percentage).
function formatValue(value, format) {
  if (value == null) return MISSING_TEXT;
  if (format in NAMED_FORMATS) return NAMED_FORMATS[format](value);
  numberFormatCache[format] ??= new Intl.NumberFormat("en", {
    style: format.includes("%") ? "percent" : "decimal",
    signDisplay: format.includes("+") ? "exceptZero" : "negative",
    minimumFractionDigits: format.at(-1),
    maximumFractionDigits: format.at(-1),
  });
  return numberFormatCache[format].format(value).replace("-", "−");
}

// The URL of `page` with the query `parameters`, for the season of `row` or else the selected one.
function buildUrl(page, parameters, row = {}) {
  const filters = { ...parameters, season: row.row_season ?? activeFilters.season, game_type: activeFilters.game_type };
  return `${page}.html?${new URLSearchParams(Object.entries(filters).filter(([, value]) => value))}`;
}

// The content of one cell: links for players, teams and games, and text for other formats.
function renderCell(row, { key, format }) {
  const value = row[key];
  const createLink = (href, text) => createHtml("a", { href }, text);
  const joinLinks = (links) => links.map((link, index) => [index ? ", " : null, link]);
  const createPlayerLink = (id) => createLink(buildUrl("player", { player_id: id }, row), getPlayerName(id));
  const createTeamLink = (team) => createLink(buildUrl("team", { team }, row), team);
  if (value == null) return MISSING_TEXT;
  if (format === "player") return createPlayerLink(value);
  if (format === "players") return joinLinks(value.map(createPlayerLink));
  if (format === "team") return joinLinks(value.split(", ").map(createTeamLink));
  if (format === "club") return createLink(buildUrl("team", { team: value }), formatValue(value, format));
  if (format === "game") return createLink(`game.html?game_id=${row.game_id}`, value);
  return formatValue(value, format);
}

// The non-null `columns` of `row` on one line. Numbers are preceded by their label.
const formatTooltip = (row, columns) =>
  columns
    .filter(({ key }) => row[key] != null)
    .map(({ key, label, format }) => `${format in NAMED_FORMATS ? "" : `${label} `}${formatValue(row[key], format)}`)
    .join(" · ");

function drawText(container, rows, { column }) {
  populateElement(container, {}, rows.slice(0, 1).map((row) => renderCell(row, column)));
}

function drawFacts(container, [row = {}], { columns }) {
  const createFact = (column) =>
    createHtml("div", { title: column.help },
      createHtml("dt", {}, column.label),
      createHtml("dd", {}, renderCell(row, column)));
  container.append(createHtml("dl", {}, columns.filter(({ key }) => key in row).map(createFact)));
}
