// RIGHT. Its rows are typed arrays.
var updateMatrix = function (mat) {
  const far = mat.map((row) => Int32Array.from(row, (cell) => cell * 1e6));
  const relax = (r, c, step) => (far[r][c] = Math.min(far[r][c], (far[r + step]?.[c] ?? 1e6) + 1, (far[r][c + step] ?? 1e6) + 1));
  for (let r = 0; r < mat.length; r++) for (let c = 0; c < mat[0].length; c++) relax(r, c, -1);
  for (let r = mat.length; r--; ) for (let c = mat[0].length; c--; ) relax(r, c, 1);
  return far;
};
