// Shots on a rink, in feet from centre ice. The net under attack is at x = 89.
"use strict";

// The excess shots per 60 minutes in one cell at which the heat map is fully opaque.
const SATURATION_RATE = 0.08;

function drawRinkEnd() {
  const createCircle = (cx, cy, r, name) => createSvg("circle", { cx, cy, r, class: name });
  return [
    createSvg("path", { d: "M25-42.5V42.5", class: "blue-line" }),
    createSvg("path", { d: "M89-36.7V36.7M89-3h3.3v6H89", class: "marking" }),
    createSvg("path", { d: "M89-4h-4.5a6 6 0 0 0 0 8H89z", class: "crease" }),
    [-22, 22].map((y) => [createCircle(69, y, 15, "marking"), createCircle(69, y, 0.8, "spot"), createCircle(20, y, 0.8, "spot")]),
  ];
}

// Draws `marks` on the full rink lengthwise or, unless `isFullRink`, on the attacking end, net at top.
function drawRink(isFullRink, name, marks) {
  const boards = { x: -100, y: -42.5, width: 200, height: 85, rx: 28 };
  const rinkGroup = createSvg("g", { transform: !isFullRink && "rotate(-90)" },
    createSvg("rect", { ...boards, class: "ice" }),
    createSvg("path", { d: "M0-42.5V42.5M0-15a15 15 0 0 0 0 30a15 15 0 0 0 0-30", class: "marking" }),
    drawRinkEnd(),
    createSvg("g", { transform: "rotate(180)" }, drawRinkEnd()),
    marks,
    createSvg("rect", { ...boards, class: "boards" }));
  const viewBox = isFullRink ? "-101 -43.5 202 87" : "-43.5 -101 87 79";
  return createSvgFigure({ viewBox, class: isFullRink ? "rink" : "rink end" }, name, rinkGroup);
}

// A circle's area is proportional to the shot's xG. On the full rink the away team attacks to the left.
function drawShots(container, rows, { full_rink: isFullRink, tip }) {
  const radiusScale = isFullRink ? 6 : rows.length > 600 ? 2 : 3.6;
  function drawShot(row) {
    const direction = row.side === "away" ? -1 : 1;
    const r = radiusScale * Math.sqrt(Math.max(row.xg ?? 0.05, 0.012));
    return createSvg("circle", { cx: row.x * direction, cy: -row.y * direction, r, class: `shot ${row.side ?? ""} ${row.is_goal ? "goal" : ""}` },
      createSvg("title", {}, `${row.is_goal ? "Goal" : "No goal"} · ${formatTooltip(row, tip)}`));
  }
  const locatedShots = rows.filter((row) => row.x != null && row.y != null);
  locatedShots.sort((a, b) => a.is_goal - b.is_goal || b.xg - a.xg);
  populateElement(container, {}, drawRink(isFullRink, "Shot map", locatedShots.map(drawShot)));
}

// A blurred grid of four-foot cells: orange for a shot rate above the league's, blue for one below.
function drawHeat(container, rows) {
  const drawCell = ({ x, y, excess }) =>
    createSvg("rect", {
      x: x - 2, y: -y - 2, width: 4, height: 4,
      class: excess > 0 ? "more" : "fewer",
      opacity: Math.min(1, Math.abs(excess) / SATURATION_RATE),
    });
  populateElement(container, {}, drawRink(false, "Shot rates against the league's", createSvg("g", { class: "blurred" }, rows.map(drawCell))));
}
