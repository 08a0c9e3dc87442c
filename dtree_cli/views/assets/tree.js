// The tree on the page: folding, zoom, selection and the keyboard. Users' text is only ever set as text.

const BRANCHES_AT_A_TIME = 20;
const MOST_NODES_UNFOLDED = 1000;
const ZOOM_STEP = 1.25;
const SMALLEST_LEGIBLE_ZOOM = 0.65;
const PRINT_AREA = { width: 700, height: 860 };

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

function bar(slices) {
  const parts = slices.map(([colour, share]) => {
    const part = element("span", "");
    Object.assign(part.style, { background: colour, flexGrow: share * 100 });
    return part;
  });
  return element("span", "bar", ...parts);
}

class TreeView {
  // A node is an object of the report's data: see views/report_data.py.
  constructor(nodes, frame, onSelect) {
    this.nodes = nodes;
    this.frame = frame;
    this.grid = frame.querySelector("[role=tree]");
    this.lines = frame.querySelector("svg");
    this.drawn = [];
    this.onSelect = onSelect;
    this.open = new Set();
    this.branchesShown = new Map();
    this.revealed = new Set(); // shown even if they are beyond their parent's first branches
    this.lit = new Set();
    this.selected = 0;
    this.isSideways = false;
    this.scale = 1;
    nodes.forEach((node, id) => node.children.forEach((child) => (nodes[child].parent = id)));
    this.grid.addEventListener("click", (event) => this.clicked(event.target));
    this.grid.addEventListener("keydown", (event) => this.pressed(event));
  }

  pathTo(id) {
    const path = [];
    for (; id !== undefined; id = this.nodes[id].parent) path.push(id);
    return path.reverse();
  }

  reveal(...ids) {
    const done = new Set([0]);
    for (let id of ids) {
      for (; !done.has(id); id = this.nodes[id].parent) {
        done.add(id);
        this.revealed.add(id);
        this.open.add(this.nodes[id].parent);
      }
    }
  }

  select(id, { focus = true } = {}) {
    this.selected = id;
    this.reveal(id);
    this.draw();
    this.onSelect(id);
    if (focus) this.item(id).focus();
  }

  toggle(id) {
    if (!this.open.delete(id) && this.nodes[id].children.length) this.open.add(id);
    this.select(id);
  }

  unfoldAll() {
    let room = MOST_NODES_UNFOLDED;
    for (let id = 0; id < this.nodes.length && room > 0; id++) {
      const branches = this.nodes[id].children.length;
      if (!branches) continue;
      this.open.add(id);
      this.branchesShown.set(id, Math.max(room, BRANCHES_AT_A_TIME));
      room -= branches;
    }
    this.draw();
    this.centre(this.selected);
  }

  foldAll() {
    this.open = new Set([0]);
    this.select(0, { focus: false });
  }

  turn() {
    this.isSideways = !this.isSideways;
    this.draw();
    this.fit(SMALLEST_LEGIBLE_ZOOM);
    this.centre(this.selected);
  }

  showMore(id) {
    const shown = this.branchesShown.get(id) ?? BRANCHES_AT_A_TIME;
    this.branchesShown.set(id, 2 * shown);
    this.select(this.nodes[id].children[shown]);
  }

  zoom(scale) {
    this.scale = Math.min(Math.max(scale, 0.1), 3);
    this.grid.style.setProperty("--zoom", this.scale);
    this.drawLines();
  }

  fit(smallest = 0) {
    const across = (this.frame.clientWidth - 2) / this.grid.offsetWidth;
    this.zoom(Math.max(Math.min(across, 1), smallest));
  }

  // Scrolls the frame alone: the page must stay where the user is typing.
  centre(id) {
    const [frame, item] = [this.frame, this.item(id)].map((box) => box.getBoundingClientRect());
    const across = item.left + item.right - frame.left - frame.right;
    this.frame.scrollBy(across / 2, (item.top + item.bottom - frame.top - frame.bottom) / 2);
  }

  item(id) {
    return this.grid.querySelector(`[data-node="${id}"]`);
  }

  clicked(target) {
    const { node, more } = target.closest("[role=treeitem]")?.dataset ?? {};
    if (more) this.showMore(Number(more));
    else if (target.closest(".fold")) this.toggle(Number(node));
    else if (node) this.select(Number(node));
  }

  // The keys of any tree in a file manager, whichever way this one is drawn.
  pressed(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const items = [...this.grid.querySelectorAll("[role=treeitem]")];
    const { node, more } = event.target.dataset;
    const id = Number(node);
    const at = items.indexOf(event.target);
    const go = (item) => (item?.dataset.node ? this.select(Number(item.dataset.node)) : item?.focus());
    const activate = () => (more ? this.showMore(Number(more)) : this.toggle(id));
    const leave = () => this.select(more ? Number(more) : (this.nodes[id].parent ?? 0));
    const isOpen = event.target.ariaExpanded === "true";
    const action = {
      ArrowDown: () => go(items[at + 1]),
      ArrowUp: () => go(items[at - 1]),
      ArrowRight: isOpen ? () => go(items[at + 1]) : activate,
      ArrowLeft: isOpen ? activate : leave,
      Home: () => go(items[0]),
      End: () => go(items.at(-1)),
      Enter: activate,
      " ": activate,
      "+": () => this.zoom(this.scale * ZOOM_STEP),
      "-": () => this.zoom(this.scale / ZOOM_STEP),
    }[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }

  // Depth first. Each end of the tree has a slot in the grid, and a node spans the slots below it.
  places() {
    const places = [];
    const pending = [{ id: 0, depth: 0 }];
    let slot = 0;
    while (pending.length) {
      const place = pending.pop();
      const below = this.placesBelow(place);
      places.push(Object.assign(place, { first: slot, last: slot }));
      if (!below.length) slot++;
      pending.push(...below.reverse());
    }
    for (const { parent, last } of places.slice(1).reverse()) parent.last = Math.max(parent.last, last);
    return places;
  }

  placesBelow(parent) {
    if (!this.open.has(parent.id)) return [];
    const all = this.nodes[parent.id].children;
    const limit = this.branchesShown.get(parent.id) ?? BRANCHES_AT_A_TIME;
    const shown = all.filter((id, index) => index < limit || this.revealed.has(id));
    const places = shown.map((id) => ({ id, parent, depth: parent.depth + 1 }));
    const hidden = all.length - shown.length;
    return hidden ? [...places, { hidden, parent, depth: parent.depth + 1 }] : places;
  }

  draw() {
    const places = this.places();
    for (const place of places) {
      place.cell = this.cell(place);
      const [level, slots] = [`${place.depth + 1}`, `${place.first + 1} / ${place.last + 2}`];
      place.cell.style.gridRow = this.isSideways ? slots : level;
      place.cell.style.gridColumn = this.isSideways ? level : slots;
    }
    this.grid.classList.toggle("sideways", this.isSideways);
    this.grid.classList.toggle("has-path", this.lit.size > 0);
    this.grid.replaceChildren(this.lines, ...places.map((place) => place.cell));
    this.drawn = places;
    this.drawLines();
  }

  // Text does not scale evenly, so the lines are drawn anew at each zoom, and stretch with the grid on paper.
  drawLines() {
    const { offsetWidth, offsetHeight } = this.grid;
    this.lines.innerHTML = this.drawn.slice(1).map((place) => this.line(place)).join("");
    this.lines.setAttribute("viewBox", `0 0 ${offsetWidth} ${offsetHeight}`);
    const onPaper = Math.min(1, PRINT_AREA.width / offsetWidth, PRINT_AREA.height / offsetHeight);
    this.grid.style.setProperty("--print-zoom", Math.max(onPaper, Math.min(0.4, PRINT_AREA.width / offsetWidth)));
  }

  cell({ id, hidden, parent, depth }) {
    const item = hidden ? element("div", "node more", `${hidden.toLocaleString("en")} more…`) : this.shape(id);
    Object.assign(item.dataset, hidden ? { more: parent.id } : { node: id });
    Object.assign(item, { role: "treeitem", ariaLevel: depth + 1, tabIndex: id === this.selected ? 0 : -1 });
    const branch = id ? [element("span", "branch", this.nodes[id].branch)] : [];
    branch.forEach((label) => (label.ariaHidden = true));
    return element("div", this.lit.has(id) ? "cell lit" : "cell", ...branch, item);
  }

  shape(id) {
    const { title, rows, mix, branch, ground, children } = this.nodes[id];
    const parts = [element("b", "", title), bar(mix), element("small", "", rows)];
    const item = element("div", children.length ? "node test" : "node leaf", ...parts);
    item.ariaLabel = `${id ? `${branch}: ` : ""}${title}, ${rows}`;
    item.ariaSelected = id === this.selected;
    if (children.length) {
      item.ariaExpanded = this.open.has(id);
      item.append(element("span", "fold", this.open.has(id) ? "−" : "+"));
    } else {
      item.style.background = ground;
    }
    return item;
  }

  line({ id, cell, parent }) {
    const [from, to] = [parent.cell.lastChild, cell.lastChild];
    const centre = (box) => [box.offsetLeft + box.offsetWidth / 2, box.offsetTop + box.offsetHeight / 2];
    const [[x1, y1], [x2, y2]] = [centre(from), centre(to)];
    const turn = this.isSideways ? `H${cell.offsetLeft}V${y2}H${x2}` : `V${cell.offsetTop}H${x2}V${y2}`;
    return `<path class="${this.lit.has(id) ? "lit" : ""}" d="M${x1} ${y1}${turn}"/>`;
  }
}
