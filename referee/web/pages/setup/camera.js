// Choosing the camera, with a picture to aim it by.

import { get, put, remove } from "../lib/api.js";
import { attempt, button, fileButton, form, toast } from "../lib/controls.js";
import { field, fill, folded, h, hint, link, panel, part, row, stack } from "../lib/dom.js";
import { refresh, state } from "../lib/state.js";
import { invitation } from "../parts/invitation.js";
import { useOwnCamera } from "../parts/own_camera.js";
import { cameraLine, picture } from "../parts/picture.js";

const LEFT_OUT = "•••"; // the referee gives this in place of a password
const toTheTable = () => row(link("Next: the table", "#/setup/table", "main"));

/** `next` builds what is offered once there is a picture. */
export function cameraStep(next = toTheTable) {
  const choose = (kind, address = "") => put("camera", { kind, address });
  const webcams = h("div.row");
  const address = h("input", {
    required: true,
    placeholder: "rtsp://…  or  http://…",
    inputmode: "url",
    autocomplete: "off",
    oninput: () => login.show(address.value.includes(LEFT_OUT)),
  });
  const password = h("input", { type: "password", autocomplete: "off", required: true });
  const login = part("div", (wanted) => wanted && field("Password", password));
  const connect = async () => {
    const whole = address.value.trim().replaceAll(LEFT_OUT, encodeURIComponent(password.value));
    await choose("stream", whole);
    address.value = password.value = "";
    await look();
  };
  const network = folded(
    "A network camera",
    form(connect, row(field("Address", address), login, h("button", {}, "Connect"))),
  );
  const look = async () => {
    const { webcams: found, last } = await get("cameras");
    const choice = ({ name, description }) =>
      button(description || name, () => choose("webcam", name));
    fill(
      webcams,
      found.length ? found.map(choice) : hint("None is plugged in."),
      button("Look again", look),
    );
    if (last?.kind === "stream") address.value ||= last.address;
    login.show(address.value.includes(LEFT_OUT));
  };
  attempt(look)();
  const upload = async (file) => {
    toast(`Reading ${file.name}…`);
    const match = state.board.match ? `&match=${state.board.match.id}` : "";
    await put(`camera/file?name=${encodeURIComponent(file.name.slice(-300))}${match}`, file);
    await refresh();
    if (!state.board.camera.needs_table) location.hash = "#/table"; // the table is known
  };
  const phone = part("div.stack", (chosen) => {
    const code = h("div.stack");
    const invite = async () => {
      const { camera } = await get("guests");
      if (camera.length) fill(code, invitation(camera));
    };
    const use = async () => {
      await put("phones");
      await (chosen ? invite() : choose("phone"));
    };
    if (chosen) attempt(invite)();
    return fill(code, row(button("Use a phone", use)));
  });
  const shown = picture();
  const line = h("p", { role: "status" });
  const about = part("div.stack", (chosen, ready) => [
    hint("The picture should hold the center and every layout, and little else."),
    ready && next(),
    chosen && row(button("Stop the camera", () => remove("camera"), "small")),
  ]);
  const view = h(
    "div.columns",
    {},
    panel("Aim", shown, line, about),
    stack(
      panel("A webcam", webcams, hint("If it is missing here or won't open:"), row(useOwnCamera())),
      panel("A phone", phone),
      next === toTheTable &&
        panel(
          "A video or a photo",
          row(fileButton("Choose a file", "video/*,image/*,.mkv,.heic", upload)),
        ),
      network,
    ),
  );
  view.update = ({ camera }) => {
    network.open ||= Boolean(camera?.needs_password);
    phone.show(camera?.source === "phone");
    const shows = camera && (camera.source || next === toTheTable) ? camera : null;
    shown.hidden = !shows?.size;
    line.textContent = shows ? cameraLine(shows) : "Choose a camera, and its picture appears here.";
    about.show(Boolean(shows), Boolean(shows?.size));
  };
  return view;
}
