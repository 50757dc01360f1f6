// A QR code that lets a phone in, and the warning that the phone will show.

import { folded, h, hint } from "../lib/dom.js";

export function invitation([first, ...others]) {
  const code = ({ url, qr, adapter }) => [
    h("img.qr", { src: qr, alt: "A QR code" }),
    h("code.address", {}, `${url} (${adapter})`),
  ];
  return [
    code(first),
    hint(
      "Scan this with a phone on the same Wi-Fi. The phone warns that the connection is not ",
      "private, because this computer made its own certificate. It is encrypted all the same. ",
      "On an iPhone, tap Show Details and then “visit this website”. On Android, tap Advanced ",
      "and Proceed. The code is for tonight only.",
    ),
    folded(
      "Nothing opens?",
      hint(
        "If this computer's firewall asks about Python, allow it. A guest Wi-Fi or a VPN may keep ",
        "phones out.",
        others.length > 0 && " Or try another of this computer's addresses:",
      ),
      others.map(code),
    ),
  ];
}
