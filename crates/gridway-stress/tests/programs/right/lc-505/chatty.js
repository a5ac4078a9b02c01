const shortestDistance = (maze, start, destination) => {
  const heap = new MinPriorityQueue((entry) => entry.distance);
  const done = new Set();
  heap.enqueue({ cell: start, distance: 0 });
  console.log("from", start);
  while (heap.size() > 0) {
    const { cell, distance } = heap.dequeue();
    if (`${cell}` === `${destination}`) return distance;
    if (done.has(`${cell}`)) continue;
    done.add(`${cell}`);
    for (const [down, right] of [[1, 0], [-1, 0], [0, 1], [0, -1]]) {
      let length = 0;
      const after = (moves) => [cell[0] + down * moves, cell[1] + right * moves];
      while (maze[after(length + 1)[0]]?.[after(length + 1)[1]] === 0) length++;
      heap.enqueue({ cell: after(length), distance: distance + length });
    }
  }
  return -1;
};
