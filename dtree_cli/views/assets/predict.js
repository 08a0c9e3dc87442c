// A row's way through the tree, with the arithmetic of core/votes.py.
// A row maps attribute numbers to numbers or value codes. What it lacks is a gap.

// The branch that a value takes; undefined if the branches are blended.
function branchOf(test, value) {
  if (value === undefined) return test.gap;
  if (test.threshold !== undefined) return Number(value > test.threshold);
  return test.routes[value] ?? test.other;
}

function predict(nodes, { negligible, smoothing, precedence }, row) {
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
        if (nodes[child].weight > negligible) pending.push([child, share * (nodes[child].weight / weight)]);
      }
    }
  }
  const sums = precedence.map(() => 0);
  for (const [{ votes, total }, share] of ends.filter(([leaf]) => leaf.total > 0)) {
    for (const label of smoothing ? precedence : Object.keys(votes)) {
      sums[label] += share * (((votes[label] ?? 0) + smoothing) / (total + smoothing * precedence.length));
    }
  }
  const ranked = precedence.filter((label) => sums[label] > 0).map((label) => [label, sums[label]]);
  ranked.sort(([, one], [, other]) => other - one);
  return { visited, certain, blendedAt, ranked, label: blendedAt.size ? ranked[0]?.[0] : ends[0][0].label };
}
