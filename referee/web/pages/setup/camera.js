// Choosing the camera, with a picture to aim it by.

import { get, put, remove } from "../lib/api.js";
import { attempt, button, fileButton, form, toast } from "../lib/controls.js";
import { field, fill, h, hint, link, panel, part, row } from "../lib/dom.js";
import { refresh, state } from "../lib/state.js";
import { invitation } from "../parts/invitation.js";
import { useOwnCamera } from "../parts/own_camera.js";
import { cameraLine, picture } from "../parts/picture.js";

export function cameraStep() {
  const choose = (kind, address = "") => put("camera", { kind, address });
  const webcams = h("div.row");
  const address = h("input", {
    required: true,
    placeholder: "rtsp://…  or  http://…",
    inputmode: "url",
  });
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
  };
  attempt(look)();
  const upload = async (file) => {
    toast(`Reading ${file.name}…`);
    await put(`camera/file?name=${encodeURIComponent(file.name.slice(-300))}`, file);
    await refresh();
    if (!state.board.camera.needs_table) location.hash = "#/table"; // the table is known
  };
  const phone = part("div.stack", (chosen) => {
    if (!chosen) return row(button("Use a phone", () => choose("phone")));
    const code = h("div.stack");
    attempt(async () => fill(code, invitation((await get("guests")).camera)))();
    return code;
  });
  const shown = picture();
  const about = part("div.stack", (line, ready) => [
    h("p", { role: "status" }, line ?? "Choose a camera, and its picture appears here."),
    hint("The picture should hold the center and every layout, and little else."),
    line &&
      row(
        ready && link("Next: the table", "#/setup/table", "main"),
        button("Stop the camera", () => remove("camera")),
      ),
  ]);
  const view = h(
    "div.columns",
    {},
    panel("Aim", shown, about),
    h(
      "div.stack",
      {},
      panel("A webcam", webcams, hint("If it is missing here or won't open:"), row(useOwnCamera())),
      panel("A phone", phone),
      panel(
        "A network camera",
        form(
          () => choose("stream", address.value.trim()),
          row(field("Address", address), h("button", {}, "Connect")),
        ),
      ),
      panel(
        "A video or a photo",
        row(fileButton("Choose a file", "video/*,image/*,.mkv,.heic", upload)),
      ),
    ),
  );
  view.update = ({ camera }) => {
    shown.hidden = !camera?.size;
    phone.show(camera?.source === "phone");
    about.show(camera && cameraLine(camera), Boolean(camera?.size));
  };
  return view;
}
