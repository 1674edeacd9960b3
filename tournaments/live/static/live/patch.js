// Makes an element read like a newer copy of itself, touching only what differs, so that
// focus, scroll position, open <details> and half-entered input survive.

// A `data-keep` element that the server sent goes when the server drops it. A script's own stays.
const served = new WeakSet();
const noteServed = (root) => root.querySelectorAll("[data-keep]").forEach((kept) => served.add(kept));
noteServed(document);

const isElement = (node) => node.nodeType === Node.ELEMENT_NODE;
const isKept = (node) => isElement(node) && node.hasAttribute("data-keep");

// Nodes of different kinds are never patched into each other, so input cannot change its meaning.
function kind(node) {
  if (!isElement(node)) return node.nodeName;
  const names = ["id", "action", "name", "type", "data-queue", "hx-get", "hx-post"];
  if (node.matches("[type=radio], [type=checkbox], option")) names.push("value");
  return [node.nodeName, isKept(node), ...names.map((name) => node.getAttribute(name))].join(" ");
}

// A row with no id of its own is recognised by the form or the id inside it.
function likeness(node) {
  const landmark = isElement(node) && node.querySelector("[id], form");
  return landmark ? `${kind(node)} > ${kind(landmark)}` : null;
}

function pairUp(oldNodes, newNodes) {
  const pairs = new Map();
  const spare = new Set(oldNodes);
  for (const describe of [likeness, kind]) {
    const groups = new Map();
    for (const node of spare) {
      const description = describe(node);
      if (!groups.has(description)) groups.set(description, []);
      if (description) groups.get(description).push(node);
    }
    for (const node of newNodes) {
      const partner = pairs.has(node) ? null : groups.get(describe(node))?.shift();
      if (partner) {
        pairs.set(node, partner);
        spare.delete(partner);
      }
    }
  }
  return { pairs, spare };
}

function patchAttributes(element, model) {
  const isVisitors = (name) => name === "open" && element.matches("details, dialog");
  for (const { name } of [...element.attributes]) {
    if (!model.hasAttribute(name) && !isVisitors(name)) element.removeAttribute(name);
  }
  for (const { name, value } of model.attributes) {
    if (element.getAttribute(name) !== value && !isVisitors(name)) element.setAttribute(name, value);
  }
}

function patchChildren(parent, model) {
  const models = [...model.childNodes];
  const own = (node) => isKept(node) && !served.has(node);
  const { pairs, spare } = pairUp([...parent.childNodes].filter((node) => !own(node)), models);
  spare.forEach((node) => node.remove());
  let place = parent.firstChild;
  for (const wanted of models) {
    while (place && own(place)) place = place.nextSibling;
    const node = pairs.get(wanted) ?? wanted;
    if (node === place) place = place.nextSibling;
    else parent.insertBefore(node, place);
    if (node !== wanted) patchNode(node, wanted);
  }
}

function patchNode(node, model) {
  if (isKept(node) || node.isEqualNode(model)) return;
  if (!isElement(node)) {
    node.nodeValue = model.nodeValue;
    return;
  }
  patchAttributes(node, model);
  patchChildren(node, model);
}

function patch(element, model) {
  const focused = document.activeElement;
  noteServed(model);
  patchNode(element, model);
  // Moving a row, as when it climbs the standings, takes the focus from it.
  if (focused !== document.activeElement) focused?.focus({ preventScroll: true });
  window.htmx?.process(element);
}

// A finger that is on its way down must not land on a button that has just come or moved there.
const SETTLING_MS = 800;

function steadily(change) {
  const buttons = () => [...document.querySelectorAll("main :is(button, .button)")];
  const spot = (button) => {
    const { x, y } = button.getBoundingClientRect();
    return { x, y };
  };
  const before = new Map(buttons().map((button) => [button, spot(button)]));
  change();
  const moved = buttons().filter((button) => {
    const [was, { x, y }] = [before.get(button), spot(button)];
    return !was || Math.hypot(x - was.x, y - was.y) > 8;
  });
  for (const button of moved) button.animate({ pointerEvents: ["none", "none"] }, { id: "just-come", duration: SETTLING_MS });
}

window.cccjPatch = { patch, steadily };
