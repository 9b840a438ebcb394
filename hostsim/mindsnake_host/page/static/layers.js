// The cube as three telephone keypads, the top layer first.

import { KEYS, LAYERS, cellAt, holds } from "./cells.js";
import { element } from "./dom.js";
import { t } from "./language.js";

/** @import {Frame} from "./types.js" */

export class Layers {
  /** @type {{node: HTMLElement, layer: number, key: number}[]} */
  #keys = [];

  /**
   * @param {HTMLElement} parent
   * @param {(layer: number, key: number) => void} [onPick] makes the keys buttons
   */
  constructor(parent, onPick) {
    for (const layer of LAYERS) {
      const pad = element(
        "div",
        { className: "layer" },
        element("b", { ariaHidden: "true" }, `${layer}`),
      );
      for (const key of KEYS) {
        const node = element(onPick ? "button" : "span", { className: "key" }, `${key}`);
        node.dataset.address = `${layer} ${key}`;
        if (onPick) {
          node.tabIndex = -1; // the address can be typed, which is quicker than 27 stops
          node.onclick = () => onPick(layer, key);
        }
        this.#keys.push({ node, layer, key });
        pad.append(node);
      }
      parent.append(pad);
    }
  }

  /** @param {Frame | null} frame */
  show(frame) {
    for (const { node, layer, key } of this.#keys) {
      const thing = frame && holds(frame, cellAt(layer, key));
      if (thing) node.dataset.holds = thing;
      else delete node.dataset.holds;
      if (node.onclick) node.ariaLabel = `${layer} ${key}, ${t(`cell.${key}`)}`;
    }
  }
}
