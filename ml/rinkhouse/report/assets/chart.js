// Line, step, scatter and bar charts. Series differ in dash pattern and marker as well as in colour.
"use strict";

// The [low, high] range of the non-null `values`, widened by the fraction `padding` on each side.
function computeExtent(values, padding) {
  const presentValues = values.filter((value) => value != null);
  const [low, high] = [Math.min(...presentValues), Math.max(...presentValues)];
  const margin = (high - low) * padding || (low === high ? 0.5 : 0);
  return [low - margin, high + margin];
}

// A linear map from [low, high] to the pixel range [from, to].
const createScale = ([low, high], from, to) => (value) => from + ((value - low) / (high - low)) * (to - from);

// About `maxTicks` round tick values for an axis, as [value, label] with the fewest decimals.
function computeTicks([low, high], maxTicks, { key, format }, rows) {
  if (format === "season") {
    const seasons = getUniqueValues(rows.map((row) => row[key]));
    const stride = Math.ceil(seasons.length / maxTicks);
    return seasons.filter((_, index) => index % stride === 0).map((season) => [season, formatValue(season, format)]);
  }
  if (format === "clock") {
    return Array.from({ length: Math.ceil(high / PERIOD_SECONDS) }, (_, periodIndex) => [periodIndex * PERIOD_SECONDS, formatPeriod(periodIndex + 1)]);
  }
  const minStep = (high - low) / maxTicks;
  const unit = 10 ** Math.floor(Math.log10(minStep));
  const roundStep = [1, 2, 5, 10].find((multiple) => multiple * unit >= minStep) * unit;
  const step = format === "0" ? Math.max(1, roundStep) : roundStep;
  const decimals = Math.max(0, -Math.floor(Math.log10(step)) - (format.includes("%") ? 2 : 0));
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step + 1e-9) - first + 1 }, (_, index) => (first + index) * step)
    .map((value) => [value, formatValue(value, format.slice(0, -1) + decimals)]);
}

// The grid, tick labels and reference lines, with the functions that map data to pixels.
function buildAxes(rows, spec, width, height) {
  const { x, y, kind, level } = spec;
  const [left, right, top, bottom] = [40, width - 12, 24, height - (x.format in NAMED_FORMATS ? 22 : 40)];
  const yValues = [level, ...rows.flatMap((row) => [row[y.key], row.low, row.high])];
  const xRange = computeExtent(rows.map((row) => row[x.key]), x.format === "season" ? 0.12 : kind === "dots" ? 0.07 : 0);
  const yRange = spec.range ?? computeExtent(yValues, 0.07);
  if (kind === "steps") yRange[0] = 0;
  const scaleX = createScale(xRange, left, right);
  const scaleY = spec.flip ? createScale(yRange, top, bottom) : createScale(yRange, bottom, top);
  const createRule = (x1, y1, x2, y2, name) => createSvg("line", { x1, y1, x2, y2, class: name });
  const createText = (x, y, anchor, content, name = "tick") => createSvg("text", { x, y, "text-anchor": anchor, class: name }, content);
  const [from, to] = [Math.max(xRange[0], yRange[0]), Math.min(xRange[1], yRange[1])];
  const elements = [
    computeTicks(yRange, height / 55, y, rows).map(([value, content]) => [
      createRule(left, scaleY(value), right, scaleY(value), "grid"),
      createText(left - 6, scaleY(value) + 4, "end", content),
    ]),
    computeTicks(xRange, width / 75, x, rows).map(([value, content]) => [
      createRule(scaleX(value), top, scaleX(value), bottom, "grid"),
      createText(scaleX(value), bottom + 16, x.format === "clock" ? "start" : "middle", content),
    ]),
    createText(0, 12, "start", spec.y_title ?? y.label),
    !(x.format in NAMED_FORMATS) && createText(right, height - 4, "end", spec.x_title ?? x.label),
    level != null && createRule(left, scaleY(level), right, scaleY(level), "level"),
    spec.diagonal && from < to && createRule(scaleX(from), scaleY(from), scaleX(to), scaleY(to), "level"),
  ];
  return { scaleX, scaleY, elements };
}

function drawChart(container, allRows, spec) {
  const { x, y, by, kind, level, tip } = spec;
  const rows = allRows.filter((row) => row[x.key] != null && row[y.key] != null);
  if (!rows.length) return container.append(createHtml("p", { class: "note" }, "There is nothing to plot."));
  const width = container.clientWidth;
  const height = Math.min(spec.height ?? 260, width);
  const { scaleX, scaleY, elements } = buildAxes(rows, spec, width, height);
  const getPoint = (row) => [scaleX(row[x.key]), scaleY(row[y.key])];
  const names = by ? getUniqueValues(rows.map((row) => row[by.key])) : [null];

  function drawLine(points) {
    const commands = points.map(getPoint).map(([px, py], index) =>
      !index ? `M${px} ${py}` : kind === "steps" ? `H${px}V${py}` : `L${px} ${py}`);
    const line = commands.join("");
    const area = `${line}V${scaleY(level)}H${getPoint(points[0])[0]}Z`;
    // The area is drawn twice, clipped above and below `level`, to colour the two sides differently.
    const createClippedArea = (name, from, clipHeight) =>
      createSvg("svg", { y: from, width, height: clipHeight, viewBox: `0 ${from} ${width} ${clipHeight}` }, createSvg("path", { d: area, class: name }));
    return [
      spec.shade && [createClippedArea("above", 0, scaleY(level)), createClippedArea("below", scaleY(level), height - scaleY(level))],
      createSvg("path", { d: line, class: spec.shade ? "trace plain" : "trace" }),
    ];
  }

  const isMarked = (row) => (spec.marked ? row[spec.marked] : kind === "dots");

  function drawPoint(row) {
    const [cx, cy] = getPoint(row);
    const className = isMarked(row) ? `dot ${row.side ?? ""}` : "hover-target";
    return [
      row.low != null && createSvg("line", { x1: cx, x2: cx, y1: scaleY(row.low), y2: scaleY(row.high), class: "whisker" }),
      createSvg("circle", { cx, cy, r: 4.5, class: className }, createSvg("title", {}, formatTooltip(row, tip))),
    ];
  }

  const series = names.map((name) => (by ? filterRows(rows, { [by.key]: name }) : rows));
  const createLayers = (drawSeries) => series.map((points, index) => createSvg("g", { class: `series${index}` }, drawSeries(points)));
  const marked = rows.filter(isMarked);
  populateElement(container, {}, [
    by && createLegend(names.map((name) => formatValue(name, by.format))),
    createSvgFigure({ width, height }, `${y.label} by ${x.label}`, elements,
      (kind !== "dots" || spec.joined) && createLayers(drawLine),
      createLayers((points) => points.filter((row) => !spec.marked || isMarked(row)).map(drawPoint)),
      spec.label && layoutLabels(marked.map((row) => [...getPoint(row), formatValue(row[spec.label.key], spec.label.format)]), width)),
  ]);
}

// Puts each label at the first candidate offset that overlaps nothing, or omits it if none is free.
function layoutLabels(points, width) {
  const occupiedBoxes = points.map(([x, y]) => [x, y, 4, 4]);
  return points.map(([x, y, content]) => {
    const halfWidth = content.length * 4.2;
    const sideOffset = halfWidth + 6;
    const box = [[0, -11], [0, 11], [sideOffset, 0], [-sideOffset, 0], [halfWidth, -11], [-halfWidth, -11], [halfWidth, 11], [-halfWidth, 11]]
      .map(([dx, dy]) => [x + dx, y + dy, halfWidth, 5.5])
      .find(([left, top]) => left + halfWidth < width + 8 &&
        occupiedBoxes.every(([tx, ty, w, h]) => Math.abs(tx - left) >= w + halfWidth || Math.abs(ty - top) >= h + 5.5));
    if (!box) return null;
    occupiedBoxes.push(box);
    return createSvg("text", { x: box[0], y: box[1] + 4, "text-anchor": "middle", class: "label" }, content);
  });
}

function createLegend(names) {
  const createEntry = (name, index) =>
    createHtml("span", { class: `series${index}` },
      createSvg("svg", { width: 26, height: 10 }, createSvg("path", { d: "M0 5H26", class: "trace" })), name);
  return createHtml("p", { class: "legend" }, names.map(createEntry));
}

// An SVG element and an <output> that repeats the hovered tooltip, which touch screens do not show.
function createSvgFigure(attributes, name, ...elements) {
  const readout = createHtml("output");
  const onpointerover = ({ target }) => {
    readout.value = target.querySelector(":scope > title")?.textContent ?? readout.value;
  };
  return [createSvg("svg", { ...attributes, role: "img", "aria-label": name, onpointerover }, elements), readout];
}

// One bar per row, or a point and an interval if the row has `low` and `high`. The axis covers at
// least `range`, and values below `middle` are styled as bad.
function drawBars(container, rows, { label, value, aside, range = [], middle = 0 }) {
  const axisValues = rows.flatMap((row) => [row[value.key], row.low, row.high]);
  const scalePercent = createScale(computeExtent([0, ...range, ...axisValues], 0), 0, 100);
  const createSpan = (name, a, b) =>
    createHtml("i", { class: name, style: `left: ${scalePercent(Math.min(a, b))}%; right: ${100 - scalePercent(Math.max(a, b))}%` });
  function createBar(row) {
    const amount = row[value.key];
    const marks = row.low != null
      ? [createSpan("interval", row.low, row.high), createSpan("point", amount, amount)]
      : amount != null && createSpan("bar", 0, amount);
    return createHtml("div", { class: amount < middle ? "bad" : "good", title: row.low != null && `95% interval ${formatValue(row.low, value.format)} to ${formatValue(row.high, value.format)}` },
      createHtml("span", {}, renderCell(row, label)),
      createHtml("span", { class: "track" }, marks, createSpan("middle", middle, middle)),
      createHtml("b", {}, formatValue(amount, value.format)),
      createHtml("small", {}, aside && formatValue(row[aside.key], aside.format)));
  }
  const header = createHtml("header", {}, createHtml("span"), createHtml("b", {}, value.label), createHtml("small", {}, aside?.label));
  populateElement(container, {}, [header, rows.map(createBar)]);
}
