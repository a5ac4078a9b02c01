// WRONG on purpose: a cell is seen once for each number of keys, not for each set of them.
var shortestPathAllKeys = function (grid) {
  const cells = grid.join("#");
  const width = grid[0].length + 1;
  const wanted = cells.match(/[a-f]/g).length;
  const seen = new Set();
  const todo = new Queue([[cells.indexOf("@"), "", 0]]);
  while (!todo.isEmpty()) {
    let [at, keys, moves] = todo.dequeue();
    const c = cells[at] ?? "#";
    if (c === "#" || (/[A-F]/.test(c) && !keys.includes(c.toLowerCase()))) continue;
    if (/[a-f]/.test(c) && !keys.includes(c)) keys += c;
    if (keys.length === wanted) return moves;
    if (seen.has(at * 8 + keys.length)) continue;
    seen.add(at * 8 + keys.length);
    for (const step of [1, -1, width, -width]) todo.enqueue([at + step, keys, moves + 1]);
  }
  return -1;
};
