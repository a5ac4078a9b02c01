// WRONG on purpose: the runner moves before the fire, and so may share a cell with it.
const lines = require("fs").readFileSync(0, "utf8").trim().split("\n");
const maze = lines.slice(1).map((line) => [...line]);
const find = (who) => maze.flatMap((row, x) => row.flatMap((c, y) => (c === who ? [[x, y, 1]] : [])));
let answer = "IMPOSSIBLE";
const todo = [...find("J"), ...find("F")];
search: for (const [x, y, minute] of todo) {
  for (const [nx, ny] of [[x + 1, y], [x - 1, y], [x, y + 1], [x, y - 1]]) {
    const next = maze[nx]?.[ny];
    if (next === undefined && maze[x][y] === "J") {
      answer = minute;
      break search;
    }
    if (next === ".") {
      maze[nx][ny] = maze[x][y];
      todo.push([nx, ny, minute + 1]);
    }
  }
}
console.log(String(answer));
