// Ezra's board: a grid of cards for each player, around the stock and the discards.

/** @import {GameEvent, EzraView} from "cardrules" */
/** @import {Scene} from "../../kit/board.js" */

import { asking, drawBoard, drawSeat, drawSpot } from "../../kit/board.js";
import { html } from "../../kit/dom.js";
import { counted } from "../../kit/words.js";
import { flights, slotName } from "./motion.js";

/** @param {Scene<EzraView>} scene */
export function draw(scene) {
  const { view } = scene;
  const middle = html(
    "div",
    { class: "middle" },
    drawSpot({
      name: "stock",
      label: `Stock of ${counted(view.stock_size, "card")}`,
      card: view.stock_size > 0 ? (view.stock?.[0] ?? null) : undefined,
      tag: `Stock ${view.stock_size}`,
      ...asking(scene, "draw", { "data-thick": view.stock_size > 1 }),
    }),
    drawSpot({
      name: "held",
      label: "In hand",
      card: view.held?.card,
      tag: view.held ? "In hand" : undefined,
    }),
    drawSpot({
      name: "discards",
      label: "Discards",
      card: view.discard_size > 0 ? view.discard_top : undefined,
      tag: "Discards",
      ...asking(scene, view.held ? "discard" : "take"),
    }),
  );
  return drawBoard(scene, (owner) => drawHand(scene, owner), middle);
}

/**
 * @param {Scene<EzraView>} scene
 * @param {number} owner
 */
function drawHand(scene, owner) {
  const { view, seat, names, latest, glimpses } = scene;
  const hand = view.hands[owner] ?? [];
  const columns = Math.max(2, ...hand.map(({ slot }) => Math.floor(slot / 2) + 1));
  const touched = [
    ...latest.flatMap(touchedBy),
    ...view.picks.map((p) => slotName(p.owner, p.slot)),
  ];
  const spots = Array.from({ length: 2 * columns }, (_, slot) => {
    const name = slotName(owner, slot);
    const held = hand.find((each) => each.slot === slot);
    const move = seat !== null && held ? moveFor(view, seat, owner, slot) : null;
    return drawSpot({
      name,
      label: `${owner === seat ? "Your" : `${names[owner]}'s`} slot ${slot}`,
      card: held && (held.card ?? glimpses.get(name) ?? null),
      key: owner === seat && slot < 10 ? String(slot) : null,
      tag: held && slot,
      ...asking(scene, move, { "data-touched": !view.result && touched.includes(name) }),
    });
  });
  const grid = html("div", { class: "hand" }, spots);
  return drawSeat(scene, owner, grid, view.caller === owner && "called");
}

/**
 * The legal move that names this card. Failing that, the likeliest one, for its refusal.
 * @param {EzraView} view
 * @param {number} seat
 * @param {number} owner
 * @param {number} slot
 */
function moveFor({ legal_moves }, seat, owner, slot) {
  const own =
    owner === seat ? ["swap", "peek", "snap", "give"].map((kind) => `${kind} ${slot}`) : [];
  const moves = [...own, `pick ${owner} ${slot}`, `grab ${owner} ${slot}`];
  /** @param {string} move */
  const kindOf = (move) => move.split(" ")[0];
  return (
    moves.find((move) => legal_moves.includes(move)) ??
    moves.find((move) => legal_moves.map(kindOf).includes(kindOf(move))) ??
    moves[0] ??
    null
  );
}

/** @param {GameEvent} event */
function touchedBy(event) {
  if (event.type === "looked" || event.type === "snapped") {
    return [slotName(event.owner, event.slot)];
  }
  return flights(event).map(([, to]) => to);
}
