// DOM and row helpers. Text is always inserted as a text node, never parsed as markup.
"use strict";

// Sets `attributes` (`on*` keys are event handlers) and appends `children`, skipping null and false.
function populateElement(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value == null || value === false) continue;
    if (name.startsWith("on")) element[name] = value;
    else element.setAttribute(name, value);
  }
  element.append(...children.flat(Infinity).filter((child) => child != null && child !== false));
  return element;
}

const createHtml = (tag, attributes = {}, ...children) =>
  populateElement(document.createElement(tag), attributes, children);

const createSvg = (tag, attributes = {}, ...children) =>
  populateElement(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const getUniqueValues = (values) => [...new Set(values)];

const filterRows = (rows, where = {}) =>
  rows.filter((row) => Object.entries(where).every(([key, value]) => row[key] === value));

// Removes case and accents, so that a search for "stutzle" matches "Stützle".
const normalizeText = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

const matchesQuery = (query, text) =>
  normalizeText(query).split(/\s+/).every((word) => normalizeText(text).includes(word));
