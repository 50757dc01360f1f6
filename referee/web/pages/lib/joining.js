// The code of a scanned invitation. It stays in the address until it is used, so a reload keeps it.

import { post } from "./api.js";

export const invitationCode = () => location.hash.match(/^#join=(.+)/)?.[1];

export async function join(name) {
  await post("join", { code: invitationCode(), name });
  history.replaceState(null, "", location.pathname + location.search);
}

/** A phone opens a scanned code in the tab that it has already, which loads nothing by itself. */
export const reloadOnNewCode = () =>
  addEventListener("hashchange", () => invitationCode() && location.reload());
