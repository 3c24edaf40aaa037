// Searches, filters and sorts the flagged ads, and keeps the reader's decisions until they are saved.
// The ads are in the page already, so this script never turns text into markup.
(function audit() {
  const root = document.getElementById("flagged");
  if (!root) return;
  const [filters, found, list, more, saving] = ["filters", "found", "ads", "more", "saving"].map((id) => document.getElementById(id));
  const step = Number(list.dataset.step);
  const beyond = Number(found.dataset.beyond);
  // Lone spaces are left as they are: to replace them all would make the first search slow.
  const plain = (text) => text.toLowerCase().replace(/[‘’]/g, "'").replace(/\s\s+|[^\S ]/g, " ");
  const counted = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;

  // ---- The review: every decision of the run's review file, whether or not this page has its flag.

  const HEADER = ["flag_id", "decision", "note"];
  const entry = ([id, decision, note]) => [id, { decision: decision ?? "", note: note ?? "" }];
  const review = new Map(JSON.parse(root.dataset.review).map(entry));
  const unsaved = new Set();
  const reviewOf = (id) => review.get(id) ?? { decision: "", note: "" };

  function record(id, change) {
    review.set(id, { ...reviewOf(id), ...change });
    unsaved.add(id);
    showReview();
  }

  function showReview(message = "") {
    matches.slice(0, shown).forEach(showDecisions);
    saving.classList.add("in-use");
    saving.classList.toggle("unsaved", unsaved.size > 0);
    saving.querySelector("[role=status]").textContent =
      message || (unsaved.size ? `Not yet saved: ${counted(unsaved.size, "flag")}.` : "");
  }

  // The apostrophe keeps a spreadsheet from running a note as a formula.
  function csvCell(text) {
    const inert = /^\s*[=+\-@]/.test(text) ? `'${text}` : text;
    return /[",;\t\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
  }

  function csvRows(text) {
    const rows = [[]];
    for (const [, quoted, bare, end] of text.matchAll(/(?:"((?:[^"]|"")*)"|([^,\r\n]*))(,|\r?\n|$)/g)) {
      rows.at(-1).push(quoted?.replaceAll('""', '"') ?? bare);
      if (end !== ",") rows.push([]);
    }
    return rows.filter((row) => row.some(Boolean));
  }

  function save() {
    const rows = [...review.keys()].sort().map((id) => [id, reviewOf(id).decision, reviewOf(id).note]);
    const text = [HEADER, ...rows].map((row) => row.map(csvCell).join(",") + "\n").join("");
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
    link.download = "review.csv";
    link.click();
    unsaved.clear();
    showReview("Saved to your downloads. Run agelens again with --review review.csv to update the counts.");
  }

  // The file's decisions replace the run's, but not those that the reader has just made.
  async function resume(file) {
    const [header, ...rows] = csvRows(await file.text());
    const isSound = (row) => row.length === HEADER.length && ["", "confirmed", "dismissed"].includes(row[1]);
    if (String(header) !== String(HEADER) || !rows.every(isSound)) {
      showReview(`${file.name} is not as this page saves it, so nothing was read. Give it to agelens with --review.`);
      return;
    }
    for (const row of rows.filter(([id]) => !unsaved.has(id))) review.set(...entry(row));
    find();
    showReview(`Read ${counted(rows.length, "flag")} from ${file.name}.`);
  }

  // ---- The ads

  const items = [...list.children, ...document.getElementById("other-ads").content.children];
  const ads = items.map((item) => {
    const text = (selector) => item.querySelector(selector).textContent;
    return {
      item,
      rank: Number(item.dataset.rank),
      title: text(".title"),
      employer: text(".employer"),
      demands: item.dataset.demands.split(" ").filter(Boolean),
      flags: [...item.querySelectorAll(".flag")].map((card) => ({ card, ...card.dataset })),
      words: plain([".employer", ".id", ".whole"].map(text).join(" ")),
    };
  });
  let wanted = {};
  let matches = [];
  let shown = step;

  const DECISIONS = {
    standing: (decision) => decision !== "dismissed",
    open: (decision) => decision === "",
    confirmed: (decision) => decision === "confirmed",
    dismissed: (decision) => decision === "dismissed",
    any: () => true,
  };
  const alphabet = new Intl.Collator("en");
  const ORDERS = {
    severity: (a, b) => gravest(a) - gravest(b),
    employer: (a, b) => alphabet.compare(a.employer, b.employer),
    title: (a, b) => alphabet.compare(a.title, b.title),
    flags: (a, b) => b.flags.length - a.flags.length,
    demands: (a, b) => b.demands.length - a.demands.length,
  };
  const flagsOf = (ad, decision) => ad.flags.filter((flag) => DECISIONS[decision](reviewOf(flag.id).decision));
  const gravest = (ad, decision = "standing") => Math.min(...flagsOf(ad, decision).map((flag) => flag.severity));

  const is = (name, value) => !wanted[name] || wanted[name] === String(value);
  const wantedFlag = (ad) => flagsOf(ad, wanted.decision).find((flag) => is("rule", flag.rule) && is("change", flag.change));

  function isMatch(ad, terms) {
    return (
      wantedFlag(ad) &&
      is("severity", gravest(ad, wanted.decision)) &&
      is("employer", ad.item.dataset.employer) &&
      (!wanted.demand || ad.demands.includes(wanted.demand)) &&
      terms.every((term) => ad.words.includes(term))
    );
  }

  // An ad must have each word of the search, and words in quotation marks as one phrase.
  function find() {
    wanted = Object.fromEntries(new FormData(filters));
    const terms = (plain(wanted.words).match(/["“][^"”]+["”]|[^\s"“”]+/g) ?? []).map((term) => term.replace(/["“”]/g, ""));
    matches = ads.filter((ad) => isMatch(ad, terms));
    matches.sort((a, b) => ORDERS[wanted.order](a, b) || a.rank - b.rank);
    shown = step;
    const isNarrowed = [...filters.querySelectorAll("select")].some((select) => select.selectedIndex > 0);
    filters.classList.toggle("narrowed", isNarrowed || terms.length > 0);
    showAds();
  }

  function showAds() {
    const visible = matches.slice(0, shown);
    for (const ad of visible) {
      const lead = wantedFlag(ad) ?? ad.flags[0];
      ad.item.querySelector("summary .gist").replaceWith(lead.card.querySelector(".gist").cloneNode(true));
      showDecisions(ad);
    }
    list.replaceChildren(...visible.map((ad) => ad.item));
    more.hidden = visible.length === matches.length;
    found.textContent = matches.length ? `Showing ${visible.length} of ${counted(matches.length, "ad")}.` : "No ad on this page matches.";
    if (beyond) found.textContent += ` The spreadsheet has ${counted(beyond, "flagged ad")} that this page does not hold.`;
  }

  function showDecisions(ad) {
    for (const { card, id, rule } of ad.flags) {
      if (!card.querySelector(".decide")) {
        card.append(document.getElementById("decide").content.cloneNode(true));
        card.querySelector(".decide").setAttribute("aria-label", rule);
      }
      const { decision, note } = reviewOf(id);
      card.querySelector(".decided").textContent = decision;
      for (const button of card.querySelectorAll("button")) button.setAttribute("aria-pressed", button.value === decision);
      const box = card.querySelector("textarea");
      if (box.value !== note) box.value = note;
    }
    const severity = gravest(ad);
    const badge = ad.item.querySelector(".severity");
    badge.textContent = Number.isFinite(severity) ? `Severity ${severity}` : "Dismissed";
    badge.className = `severity s${Number.isFinite(severity) ? severity : 0}`;
    const labels = { open: "to review", confirmed: "confirmed", dismissed: "dismissed" };
    ad.item.querySelector(".progress").textContent = Object.entries(labels)
      .filter(([decision]) => flagsOf(ad, decision).length)
      .map(([decision, label]) => `· ${flagsOf(ad, decision).length} ${label}`)
      .join(" ");
  }

  function showOnly(name, value) {
    filters.reset();
    if (name) filters.elements[name].value = value;
    find();
  }

  // ---- What the reader does

  filters.addEventListener("input", find);
  filters.addEventListener("submit", (event) => event.preventDefault());
  document.getElementById("clear").addEventListener("click", () => showOnly());
  document.getElementById("audit").addEventListener("click", (event) => {
    const link = event.target.closest("[data-show]");
    if (!link) return;
    event.preventDefault();
    showOnly(link.dataset.show, link.dataset.value);
    filters.scrollIntoView();
    found.focus({ preventScroll: true });
  });
  more.addEventListener("click", () => {
    const next = matches[shown];
    shown += Math.max(step, shown);
    showAds();
    next.item.querySelector("summary").focus();
  });
  // A decision leaves its ad in the list until the next search, so that the reader keeps their place.
  list.addEventListener("click", ({ target }) => {
    if (!target.matches(".decide button")) return;
    const { id } = target.closest(".flag").dataset;
    record(id, { decision: reviewOf(id).decision === target.value ? "" : target.value });
  });
  list.addEventListener("input", ({ target }) => record(target.closest(".flag").dataset.id, { note: target.value }));

  const picker = saving.querySelector("input");
  document.getElementById("save").addEventListener("click", save);
  document.getElementById("resume").addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => resume(picker.files[0]).finally(() => (picker.value = "")));
  window.addEventListener("beforeunload", (event) => {
    if (unsaved.size) event.preventDefault();
  });

  filters.hidden = saving.hidden = false;
  find();
})();
