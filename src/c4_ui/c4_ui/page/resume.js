// The buttons that carry on from a half-played board, and take a move back.

import { $, html } from "./dom.js";
import { press } from "./link.js";

let turn; // that is on show

function button(id, control, label) {
  const element = html("button", { id, type: "button", hidden: "" }, label);
  element.onclick = () => press(control, turn);
  return element;
}

const carryOn = button("carry-on", "carry_on", "Carry on");
const takeBack = button("take-back", "take_back", "Take back");
carryOn.classList.add("go");
$("#remedy").before(carryOn);
$("#hint").after(takeBack);

addEventListener("drawn", ({ detail: { state, mayControl } }) => {
  const { game } = state;
  const live = mayControl && !state.silent;
  turn = { id: game?.id, ply: game?.ply };
  carryOn.hidden = !live || game?.problem?.code !== "clear_board" || game.notice?.code !== "can_carry_on";
  takeBack.hidden = !game || game.refereed;
  takeBack.disabled = !live || game?.phase !== "opponent_turn" || game.ply < 2;
});
