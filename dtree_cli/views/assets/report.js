// Joins the parts of the page. The data is described in views/report_data.py.

const MOST_CLASSES_LISTED = 6;
const MOST_BLENDED_REVEALED = 12;
const MOST_LEVELS_REVEALED = 150;
const MOST_STEPS_NAMED = 8;

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const branches = [""]; // by node: children follow their parents' order
const nodes = data.nodeLooks.map((look, id) => {
  const test = data.tests[data.nodeTests[id]];
  const children = (test?.branches ?? []).map((branch) => branches.push(branch) - 1);
  return { ...data.looks[look], branch: branches[id], children, test };
});
const view = new TreeView(nodes, byId("frame"), showWorking);
const form = byId("row");

function showWorking(id) {
  const steps = view.pathTo(id).slice(1).map((step) => {
    const { parent, branch } = nodes[step];
    return `${nodes[parent].title}: ${branch}`;
  });
  if (steps.length > MOST_STEPS_NAMED) steps.splice(0, steps.length - MOST_STEPS_NAMED, "…");
  const working = byId(`working-${id}`) ?? byId("no-working");
  byId("working").querySelector("h2").textContent = `Working at ${steps.join(" › ") || "the root"}`;
  const panel = byId("working").querySelector("div");
  panel.replaceChildren(working.content.cloneNode(true));
  panel.scrollTop = 0;
}

function addField({ index, name, kind, values }) {
  const field = element(kind === "nominal" ? "select" : "input", "");
  if (kind === "nominal") {
    field.add(new Option("?", ""));
    values.forEach((value, code) => field.add(new Option(value, code)));
  } else {
    Object.assign(field, { type: kind === "date" ? "datetime-local" : "number", step: "any", placeholder: "?" });
  }
  field.id = `attribute-${index}`;
  form.append(Object.assign(element("label", "", name), { htmlFor: field.id }), field);
}

function filledRow() {
  const cells = data.attributes.map(({ index }) => [index, byId(`attribute-${index}`)]);
  const filled = cells.filter(([, field]) => field.value !== "");
  return new Map(filled.map(([index, field]) => [index, field.valueAsNumber ?? Number(field.value)]));
}

function swatch(label) {
  const key = element("span", "key");
  key.style.background = data.classes[label].colour;
  return key;
}

function describe({ label, ranked, blendedAt }) {
  const name = data.classes[label]?.name ?? "no class";
  const shares = ranked.slice(0, MOST_CLASSES_LISTED).map(([other, share]) => {
    const heading = element("th", "", swatch(other), data.classes[other].name);
    return element("tr", "", heading, element("td", "number", `${(100 * share).toFixed(1)}%`));
  });
  const parts = [element("p", "", `${data.target}: `, element("b", "", name)), element("table", "", ...shares)];
  const blended = data.attributes.filter(({ index }) => blendedAt.has(index)).map(({ name }) => name);
  if (blended.length) parts.push(element("small", "", `Blended over the branches of ${blended.join(", ")}.`));
  return parts;
}

function showPrediction(row) {
  const prediction = row.size ? predict(nodes, data.voting, row) : undefined;
  view.lit = prediction?.visited ?? new Set();
  const certain = prediction?.certain.slice(0, MOST_LEVELS_REVEALED) ?? [];
  view.reveal(...(view.lit.size <= MOST_BLENDED_REVEALED ? view.lit : certain));
  view.draw();
  if (prediction) view.centre(certain.at(-1));
  byId("try").classList.toggle("is-filled", row.size > 0);
  const hint = element("small", "", "Fill in some values to see the row's path and class.");
  byId("prediction").replaceChildren(...(prediction ? describe(prediction) : [hint]));
  for (const rule of byId("rules").querySelectorAll("[data-node]")) {
    rule.closest("tr").classList.toggle("lit", view.lit.has(Number(rule.dataset.node)));
  }
}

const actions = {
  "zoom-in": () => view.zoom(view.scale * ZOOM_STEP),
  "zoom-out": () => view.zoom(view.scale / ZOOM_STEP),
  fit: () => view.fit(),
  turn: () => view.turn(),
  unfold: () => view.unfoldAll(),
  fold: () => view.foldAll(),
};
for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
byId("rules").addEventListener("click", ({ target }) => {
  if (target.dataset.node) view.select(Number(target.dataset.node));
});
data.attributes.forEach(addField);
form.addEventListener("input", () => showPrediction(filledRow()));
form.addEventListener("reset", () => showPrediction(new Map()));
form.addEventListener("submit", (event) => event.preventDefault());

view.isSideways = data.isSideways;
view.reveal(...data.shown);
view.select(data.shown[0], { focus: false });
showPrediction(new Map());
view.fit(SMALLEST_LEGIBLE_ZOOM);
view.centre(view.selected);
