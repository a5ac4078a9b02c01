const [size, ...rows] = require("fs").readFileSync("/dev/stdin", "utf8").trim().split("\n");
const stride = parseInt(size) + 1;
const cells = rows.join("*");
const beams = new Map([[cells.indexOf("C"), 0]]);
for (const [from, count] of beams) {
  for (const step of [1, -1, stride, -stride]) {
    for (let at = from + step; (cells[at] ?? "*") !== "*"; at += step) {
      if (!beams.has(at)) beams.set(at, count + 1);
    }
  }
}
console.log(beams.get(cells.lastIndexOf("C")) - 1);
