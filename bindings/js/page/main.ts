import { App } from "./app.js";
import { countOnRequest } from "./perft.js";

// The page is one file, so its worker runs this same script.
if (typeof document === "undefined") {
  countOnRequest();
} else {
  const script = new Blob([document.currentScript?.textContent ?? ""], { type: "text/javascript" });
  new App(URL.createObjectURL(script));
}
