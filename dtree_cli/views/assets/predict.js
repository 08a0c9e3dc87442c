// A row's way through the tree, with the arithmetic of core/votes.py.
// A row maps attribute numbers to numbers or value codes. What it lacks is a gap.

// The branch that a value takes; undefined if the branches are blended.
function branchOf(test, value) {
  if (value === undefined) return test.gap;
  if (test.threshold !== undefined) return Number(value > test.threshold);
  return test.routes[value] ?? test.other;
}

function predict(nodes, row) {
  const [visited, ends, blendedAt] = [new Set(), [], new Set()];
  const certain = []; // the path down to the first blend
  const pending = [[0, 1]];
  while (pending.length) {
    const [id, share] = pending.pop();
    const { test, children, weight } = nodes[id];
    visited.add(id);
    if (!blendedAt.size) certain.push(id);
    const branch = test && branchOf(test, row.get(test.attribute));
    if (!test) {
      ends.push([nodes[id], share]);
    } else if (branch !== undefined) {
      pending.push([children[branch], share]);
    } else {
      blendedAt.add(test.attribute);
      for (const child of [...children].reverse()) {
        if (nodes[child].weight > 0) pending.push([child, share * (nodes[child].weight / weight)]);
      }
    }
  }
  const votes = new Map();
  for (const [leaf, share] of ends) {
    for (const [label, probability] of leaf.votes) votes.set(label, (votes.get(label) ?? 0) + share * probability);
  }
  const ranked = [...votes].sort(([a, p], [b, q]) => q - p || a - b);
  return { visited, certain, blendedAt, ranked, label: blendedAt.size ? ranked[0]?.[0] : ends[0][0].label };
}
