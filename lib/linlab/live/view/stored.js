// The view in a page with no kernel, over frames that were drawn beforehand. store.py packs them.

import { Blocks } from "./blocks.js";
import { nearestIn } from "./dom.js";
import { mount } from "./view.js";

const DOWNLOADS = 4; // blocks on their way at once, of those that are not needed yet
const IN_HAND = 1e6; // how much more it matters that the control in use stays where it is

let inUse = null; // the one figure in the page that may take the network

class Stored {
  downloads = 0;

  constructor({ store, grips, controls, first }, folder) {
    Object.assign(this, store, { blocks: new Blocks(folder), names: store.blocks });
    this.lattices = store.coordinates.map(([name, axis]) => grips[name]?.lattice?.[axis]);
    this.counts = store.coordinates.map(
      ([name], i) => this.lattices[i]?.length ?? controls[name].count,
    );
    this.latest = this.spotOf(first.position);
  }

  /** While a figure is in use, fetch all its blocks, nearest first, so that no drag has to wait. */
  use() {
    inUse = this;
    while (this.blocks.folder && this.downloads < DOWNLOADS) this.downloadTheRest();
  }

  spotOf(position) {
    return this.coordinates.map(([name, axis], i) =>
      axis === null ? position[name] : nearestIn(this.lattices[i], position[name][axis]),
    );
  }

  settle(position, inHand) {
    const spot = this.spotOf(position);
    const offers = this.grids.map(({ lists }) =>
      lists.map((all, i) => all[nearestIn(all, spot[i])]),
    );
    const weights = this.coordinates.map(
      ([name], i) => (name === inHand ? IN_HAND : 1) / this.counts[i],
    );
    const cost = (offer) =>
      offer.reduce((sum, n, i) => sum + weights[i] * Math.abs(n - spot[i]), 0);
    const best = offers[nearestIn(offers.map(cost), 0)];
    const settled = {};
    for (const [i, [name, axis]] of this.coordinates.entries()) {
      const n = best[i];
      settled[name] = axis === null ? n : [...(settled[name] ?? []), this.lattices[i][n]];
    }
    return settled;
  }

  async frameAt(position) {
    const spot = this.spotOf(position);
    const steps = this.grids.map(({ lists }) => lists.map((all, i) => all.indexOf(spot[i])));
    const n = steps.findIndex((found) => !found.includes(-1));
    const tile = steps[n].map((step, i) => Math.floor(step / this.grids[n].tile[i]));
    const { views = {}, ...frame } = (await this.blocks.read([n, ...tile].join("-")))[
      spot.join("-")
    ];
    const read = async ([place, name]) => [place, await this.blocks.read(name)];
    const solids = Object.fromEntries(await Promise.all(Object.entries(views).map(read)));
    return { ...frame, position, sheets: { ...frame.sheets, ...solids } };
  }

  fetch(positions) {
    this.latest = this.spotOf(positions[0]);
    return Promise.all(positions.map((position) => this.frameAt(position)));
  }

  async downloadTheRest() {
    const distance = (name) => {
      const [n, ...tiles] = name.split("-").map(Number);
      const { lists, tile } = this.grids[n];
      const gaps = tiles.map((t, i) => {
        const inTile = lists[i].slice(t * tile[i], (t + 1) * tile[i]);
        return Math.min(...inTile.map((at) => Math.abs(at - this.latest[i]))) / this.counts[i];
      });
      // A hand moves one control at a time, so gaps in several count for more.
      return gaps.reduce((sum, gap) => sum + gap + Math.sign(gap), 0);
    };
    this.downloads += 1;
    await Promise.resolve(); // the block that is needed now goes first
    while (inUse === this && !this.blocks.failed) {
      const wanted = this.names.filter((name) => !this.blocks.packed.has(name));
      if (!wanted.length) break;
      await this.blocks.load(wanted[nearestIn(wanted.map(distance), 0)]).catch(() => {});
    }
    this.downloads -= 1;
  }

  slots() {
    return DOWNLOADS;
  }

  excuse() {
    const why = this.blocks.failed
      ? "could not be loaded. Is the connection lost?"
      : "is on its way.";
    return `This picture is not for these values. The right one ${why}`;
  }
}

for (const place of document.querySelectorAll(".linlab-figure")) {
  const setup = JSON.parse(place.firstElementChild.textContent);
  const source = new Stored(setup, place.dataset.folder);
  const view = mount(place, setup, source);
  for (const type of ["pointerenter", "focusin"]) {
    place.addEventListener(type, () => source.use());
  }
  if (setup.autoplay && !matchMedia("(prefers-reduced-motion: reduce)").matches) {
    view.set(setup.controls[setup.autoplay].button, true);
  }
}
