// The bar at the top of every screen but the lobby.

/** @import {Child} from "./dom.js" */

import { html, patch } from "./dom.js";

export class Bar {
  #heading = html("h1");

  /**
   * @param {string} title
   * @param {Child[]} tools
   * @param {{href: string, label: string}} back
   */
  constructor(title, tools = [], back = { href: "#/", label: "Lobby" }) {
    const home = html("a", { class: "home", href: back.href, "aria-label": back.label }, "←");
    this.element = html("header", { class: "bar" }, home, this.#heading, html("nav", {}, tools));
    this.show(title);
  }

  /** @param {string} title */
  show(title, subtitle = "") {
    patch(this.#heading, [new Text(`${title} `), html("small", {}, subtitle)]);
  }
}
