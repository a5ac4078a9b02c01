// WRONG on purpose: a table that only ever moves right or down.
const [size, ...maze] = require("fs").readFileSync("/dev/stdin").toString().trim().split("\n");
const [n, m] = size.split(" ").map(Number);
const best = Array(m).fill(Infinity);
best[0] = 0;
for (let x = 0; x < n; x++) {
  for (let y = 0; y < m; y++) {
    best[y] = maze[x][y] === "1" ? Math.min(best[y], best[y - 1] ?? Infinity) + 1 : Infinity;
  }
}
console.log(best[m - 1]);
