// A QR code that lets a phone in, and the one warning that the phone will show.

import { h, hint } from "../lib/dom.js";

export function invitation([first, ...others]) {
  if (!first) {
    return hint(
      "For phones, stop the referee and start it again with ",
      h("code", {}, "referee serve --lan"),
      ".",
    );
  }
  const code = ({ url, qr }) => [
    h("img.qr", { src: qr, alt: "A QR code" }),
    h("code.address", {}, url),
  ];
  return [
    code(first),
    hint(
      "Scan this with a phone on the same Wi-Fi. The phone warns once that the connection is not ",
      "private, because this computer made its own certificate. It is encrypted all the same. ",
      "On an iPhone, tap Show Details and then “visit this website”. On Android, tap Advanced and Proceed.",
    ),
    others.length > 0 &&
      h("details", {}, h("summary", {}, "Nothing opens? Try another address"), others.map(code)),
  ];
}
