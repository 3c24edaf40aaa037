// What CSS cannot do for the page: say that a box scrolls, pin a figure's labels, and unfold for links and print.
for (const box of document.querySelectorAll(".scroll")) {
  const hint = Object.assign(document.createElement("p"), { className: "more", hidden: true });
  box.before(hint);
  new ResizeObserver(() => {
    const isWide = box.scrollWidth > box.clientWidth + 1;
    const ways = [isWide && "sideways →", box.scrollHeight > box.clientHeight + 1 && "down ↓"].filter(Boolean);
    requestAnimationFrame(() => {
      hint.hidden = !ways.length;
      hint.textContent = `There is more: scroll ${ways.join(" and ")}`;
      if (isWide && box.dataset.labels && !box.querySelector(".pinned")) pinLabels(box);
    });
  }).observe(box);
}

function pinLabels(box) {
  const pinned = Object.assign(document.createElement("div"), { className: "pinned" });
  pinned.style.setProperty("--width", `${box.dataset.labels - 1}px`);
  pinned.append(box.querySelector("svg").cloneNode(true));
  box.firstElementChild.prepend(pinned);
}

function unfoldTarget() {
  const fold = document.getElementById(location.hash.slice(1))?.closest("details");
  if (fold) fold.open = true;
}
addEventListener("hashchange", unfoldTarget);
unfoldTarget();

addEventListener("beforeprint", () => {
  const folded = document.querySelectorAll("details.fold:not([open])");
  folded.forEach((fold) => (fold.open = true));
  addEventListener("afterprint", () => folded.forEach((fold) => (fold.open = false)), { once: true });
});
