// One live figure in a page: its controls and its picture, over any source of frames.

import { CONTROLS } from "./controls.js";
import { append, dress } from "./dom.js";
import { makeRing, makeTurntable } from "./grips.js";
import { Player } from "./play.js";
import { Projector } from "./projector.js";
import { Screen } from "./screen.js";

/** Only a hand on a control starts the fetching ahead: Run All and idle figures cost nothing. */
function watchTheHand(element, name, projector, root) {
  element.dataset.control = name;
  for (const type of ["pointerenter", "pointerdown", "focusin", "keydown"]) {
    element.addEventListener(type, () => projector.use(name));
  }
  element.addEventListener("pointerdown", () => Object.assign(projector, { pushed: {} }));
  element.addEventListener("pointerup", () => projector.letGo(name));
  element.addEventListener("pointerleave", () =>
    projector.use(root.activeElement?.closest("[data-control]")?.dataset.control ?? null),
  );
}

function offerFullScreen(foot, figure, root) {
  if (!document.fullscreenEnabled) return;
  const button = dress(append(foot, "button"), "screen", "Full screen");
  button.onclick = () =>
    root.fullscreenElement ? document.exitFullscreen() : figure.requestFullscreen();
  figure.onfullscreenchange = () =>
    dress(button, "screen", root.fullscreenElement ? "Leave full screen" : "Full screen");
}

/** Let the picture have the height of the window, less that of the controls. */
function fitTheWindow(figure, bar, [width, height], signal) {
  figure.style.setProperty("--points", width);
  figure.style.setProperty("--aspect", width / height);
  // A frame that grows with its content, as on Colab, says nothing about the room.
  if (window.top !== window) figure.style.setProperty("--room", `${0.8 * screen.availHeight}px`);
  const observer = new ResizeObserver(() =>
    requestAnimationFrame(() => figure.style.setProperty("--bar", `${bar.offsetHeight}px`)),
  );
  observer.observe(bar);
  signal.addEventListener("abort", () => observer.disconnect());
  figure.addEventListener("focusin", ({ target }) => {
    const byKeyboard = target.matches(":focus-visible") && !target.matches(":hover");
    if (byKeyboard) requestAnimationFrame(() => figure.scrollIntoView({ block: "nearest" }));
  });
}

/** Draw a figure in `parent`. `report` is told of what the reader changes, by the control's name. */
export function mount(parent, setup, source, report = () => {}) {
  const closing = new AbortController();
  // A shadow root keeps the page's styles and ids apart from the figure's.
  const host = append(parent, "div", { class: "linlab-view" });
  const root = host.attachShadow({ mode: "open" });
  append(root, "style", {}, setup.style);
  const figure = append(root, "div", { class: "figure" });
  const bar = append(figure, "div", { class: "bar" });
  const foot = append(figure, "div", { class: "foot" });
  const display = new Screen(figure, foot, setup);
  figure.append(foot);

  const shows = {};
  const players = {};
  const projector = new Projector(setup, source, display, (before, now, by) => {
    for (const [name, at] of Object.entries(now)) {
      const changed = String(at) !== String(before[name]);
      if (changed || name === by) shows[name](at);
      if (changed && by) report(name, at);
    }
  });
  const mover = (name) => (at) => projector.move({ [name]: at }, name);

  for (const [name, about] of Object.entries(setup.controls)) {
    const row = append(bar, "fieldset", { class: about.kind, "aria-label": about.label });
    row.disabled = about.disabled;
    if (about.kind === "play") {
      const changed = (playing) => report(about.button, playing);
      players[about.button] = new Player(row, name, about, projector, changed);
    }
    shows[name] = CONTROLS[about.kind](row, about, mover(name));
    watchTheHand(row, name, projector, root);
  }
  for (const [name, grip] of Object.entries(setup.grips)) {
    let element;
    if (grip.lattice) [element, shows[name]] = makeRing(display.stack, grip, mover(name));
    else {
      const current = () => projector.position[name];
      element = makeTurntable(display.stack, grip, setup.controls[name], current, mover(name));
    }
    watchTheHand(element, name, projector, root);
  }
  for (const [name, at] of Object.entries(projector.position)) shows[name](at);
  offerFullScreen(foot, figure, root);
  fitTheWindow(figure, bar, setup.size, closing.signal);

  return {
    host,
    signal: closing.signal,
    /** Move a control, or start or stop a Play, from outside. */
    set: (name, at) => (players[name] ? players[name].set(at) : projector.move({ [name]: at })),
    close() {
      closing.abort();
      for (const player of Object.values(players)) player.set(false);
      projector.close();
      // Jupyter may hold on to a closed view, so leave nothing heavy in it.
      root.replaceChildren();
      host.remove();
    },
  };
}
