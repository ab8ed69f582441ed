// The fan of cards on the home page.

import { Card } from "./board/card.js";

const DEGREES_APART = 13;

for (const fan of document.querySelectorAll("[data-fan]")) {
  fan
    .getAttribute("data-fan")
    ?.split(" ")
    .forEach((code, index, codes) => {
      const { element } = new Card(code === "#" ? null : code, "img");
      element.style.rotate = `${(index - (codes.length - 1) / 2) * DEGREES_APART}deg`;
      fan.append(element);
    });
}
