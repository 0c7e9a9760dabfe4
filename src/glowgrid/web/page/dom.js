// Builds elements. Strings only ever become text nodes, never markup.
// @ts-nocheck

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
export const capital = (text) => text[0].toUpperCase() + text.slice(1);
export const initial = (player) => player.colour[0].toUpperCase();

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {object | null} attributes
 * @param {unknown[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function html(tag, attributes, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (name.startsWith("on")) element[name] = value;
    else element.setAttribute(name, value);
  }
  element.append(...children.filter(Boolean));
  return element;
}

/** Leaves the same text alone, or a screen reader would announce it again. */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

export const tint = (player) => ({ "--tint": `var(--player-${player})` });

export function badge(players, player) {
  const looks = { class: "badge", "aria-hidden": true, ...tint(player) };
  return html("span", looks, initial(players[player]));
}

/** A button with no action stays in the tab order, so the focus survives other people's turns. */
export function button(key, action, attributes, ...children) {
  const onclick = (event) => {
    if (action) action(event);
  };
  const all = { "data-key": key, "aria-disabled": !action, onclick, ...attributes };
  return html("button", all, ...children);
}

/** Replaces children, but keeps each element that has a key: a finger or the focus may be on it. */
export function refill(parent, children) {
  const old = new Map([...parent.children].map((child) => [child.dataset.key, child]));
  const wanted = children.filter(Boolean).map((child) => {
    const kept = child.dataset.key && old.get(child.dataset.key);
    return kept ? update(kept, child) : child;
  });
  for (const child of [...parent.children]) if (!wanted.includes(child)) child.remove();
  wanted.forEach((child, index) => {
    if (parent.children[index] !== child)
      parent.insertBefore(child, parent.children[index] ?? null);
  });
}

function update(kept, fresh) {
  for (const name of kept.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) kept.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (name === "style") kept.style.cssText = value;
    else kept.setAttribute(name, value);
  }
  kept.onclick = fresh.onclick;
  if (fresh.querySelector("[data-key]")) refill(kept, [...fresh.children]);
  else if (!kept.isEqualNode(fresh)) kept.replaceChildren(...fresh.childNodes);
  return kept;
}
