import { type Color, pieceSvg } from "../src/full.js";

/** The element of index.html that has this id. */
export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

/** A new element. Whatever is in `text` stays text. */
export function made<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  className = "",
  text = "",
): HTMLElementTagNameMap[K] {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

export function onSubmit(id: string, action: () => void): void {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

/** Shows a message, or an error's. */
export function say(id: string, message: unknown): void {
  byId(id).textContent = message instanceof Error ? message.message : String(message);
  byId(id).classList.toggle("refusal", message instanceof Error);
}

const pictures = new Map<string, string>();

/** Draws a piece on `element`, or none. */
export function draw(element: HTMLElement, piece?: { color: Color; letter: string }): void {
  const letter = piece?.color === "black" ? piece.letter.toLowerCase() : (piece?.letter ?? "");
  if (piece && !pictures.has(letter)) {
    pictures.set(letter, `url("data:image/svg+xml,${encodeURIComponent(pieceSvg(letter))}")`);
  }
  element.classList.toggle("piece", piece !== undefined);
  element.style.setProperty("--piece", pictures.get(letter) ?? "");
}
