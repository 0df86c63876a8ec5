// Causes of bad input: beside the field that has it, or else under the table.

import { Refusal } from "./api.js";
import { byId, el } from "./dom.js";

export function clearErrors() {
  for (const error of document.querySelectorAll(".error")) error.remove();
  for (const field of document.querySelectorAll("[aria-invalid]")) {
    field.removeAttribute("aria-invalid");
    field.removeAttribute("aria-describedby");
  }
}

export function showError(error, form) {
  if (error.name === "AbortError") return;
  if (!(error instanceof Refusal)) throw error;
  clearErrors();
  const message = el("p.error", { id: "error", role: "alert" }, error.message);
  const field = error.field && form?.elements[error.field];
  if (field) {
    field.setAttribute("aria-invalid", "true");
    field.setAttribute("aria-describedby", message.id);
    field.closest("label").append(message);
  } else {
    (form ?? byId("notice")).append(message);
  }
  message.scrollIntoView({ block: "nearest" });
}
