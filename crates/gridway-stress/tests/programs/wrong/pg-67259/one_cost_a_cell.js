// WRONG on purpose: keeps one cost for a cell, whatever the heading.
function solution(board) {
  const n = board.length;
  const best = board.map((row) => row.map(() => Infinity));
  const todo = [[0, 0, -1, 0]];
  while (todo.length) {
    const [x, y, heading, cost] = todo.shift();
    [[0, 1], [1, 0], [0, -1], [-1, 0]].forEach(([dx, dy], d) => {
      const next = cost + (heading === -1 || heading === d ? 100 : 600);
      if (board[x + dx]?.[y + dy] === 0 && next <= best[x + dx][y + dy]) {
        best[x + dx][y + dy] = next;
        todo.push([x + dx, y + dy, d, next]);
      }
    });
  }
  return best[n - 1][n - 1];
}
