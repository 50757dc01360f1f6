// A first match with a camera: aim, deal, and put names to the seats.

import { post } from "../lib/api.js";
import { button, submit } from "../lib/controls.js";
import { fill, h, hint, link, panel, row, warning } from "../lib/dom.js";
import { state, turnTo } from "../lib/state.js";
import { picture } from "../parts/picture.js";
import { cameraStep } from "../setup/camera.js";
import { namesByPlace, placesOf } from "../setup/places.js";
import { seatNames } from "../setup/seat_names.js";
import { zoneEditor } from "../setup/zones.js";

export function startView() {
  const view = h("div.stack");
  let step;
  const go = (next) => {
    fill(view, (step = next));
    step.update?.(state.board);
    scrollTo(0, 0);
  };
  const look = async (earlier) => {
    const { table } = await post("table/proposal?as_dealt=true");
    go(naming(table, earlier, look, aim));
  };
  const aim = () =>
    go(
      cameraStep(() => [
        h("p", {}, "Aim it. Then everyone deals a layout, and takes their hands away."),
        row(button("We have dealt", () => look([]), "main")),
      ]),
    );
  aim();
  view.update = (board) => step.update?.(board);
  return view;
}

/** `earlier` are the places that had names before this look. */
function naming(table, earlier, look, back) {
  const [editor, findings] = [zoneEditor(), h("div.stack", { role: "status" })];
  const label = (typed) => {
    const seats = table.seats.map((seat, index) => ({ ...seat, name: typed[index] || " " }));
    editor.show({ ...table, seats });
  };
  const begin = async (lineup) => {
    await post("camera/match", { ...lineup, table, in_place_of: state.board.filmedMatch?.id });
    names.forget();
    await turnTo("#/table");
  };
  const lookAgain = () => {
    const places = placesOf(table).map((place, seat) => ({ ...place, name: names.typed()[seat] }));
    const lost = earlier.filter(({ name }) => !names.typed().includes(name));
    return look([...places.filter(({ name }) => name), ...lost]);
  };
  const actions = [submit("Play"), button("Look again", lookAgain), button("Back", back)];
  const names = seatNames(table.seats.length, "the picture", label, begin, ...actions);
  if (earlier.length) names.write(namesByPlace(earlier, table));
  const warn = (fault) => warning(fault);
  post("table/check", table).then(
    (faults) => fill(findings, faults.map(warn)),
    (error) => fill(findings, warn(error.message)),
  );
  const missing = row(
    hint("Is a seat missing, even when you look again?"),
    link("Type the names first", "#/setup/new", "small"),
  );
  return h("div.columns", {}, picture(editor), panel("Who sits where?", findings, names, missing));
}
