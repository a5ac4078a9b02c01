// The queues that LeetCode offers to JavaScript solutions, with their common methods.
class Container {
  isEmpty() { return this.size() === 0; }
  push(item) { return this.enqueue(item); }
  pop() { return this.dequeue(); }
}

class Queue extends Container {
  items = new Map();
  head = 0;
  constructor(items = []) {
    super();
    for (const item of items) this.enqueue(item);
  }
  static fromArray(items) { return new this(items); }
  size() { return this.items.size; }
  front() { return this.items.get(this.head) ?? null; }
  back() { return this.items.get(this.head + this.size() - 1) ?? null; }
  toArray() { return Array.from({ length: this.size() }, (_, i) => this.items.get(this.head + i)); }
  clear() { this.items.clear(); }
  enqueue(item) {
    this.items.set(this.head + this.size(), item);
    return this;
  }
  dequeue() {
    const item = this.front();
    this.items.delete(this.head++);
    return item;
  }
}

class Deque extends Queue {
  pushBack(item) { return this.enqueue(item); }
  popFront() { return this.dequeue(); }
  pushFront(item) {
    this.items.set(--this.head, item);
    return this;
  }
  popBack() {
    const item = this.back();
    this.items.delete(this.head + this.size() - 1);
    return item;
  }
}

class PriorityQueue extends Container {
  heap = [];
  constructor(compare, items = []) {
    super();
    this.compare = compare.compare ?? compare;
    for (const item of items) this.enqueue(item);
  }
  size() { return this.heap.length; }
  front() { return this.heap[0] ?? null; }
  toArray() { return [...this.heap].sort(this.compare); }
  clear() { this.heap = []; }
  enqueue(item) {
    const heap = this.heap;
    let at = heap.length;
    for (; at > 0 && this.compare(heap[(at - 1) >> 1], item) > 0; at = (at - 1) >> 1) {
      heap[at] = heap[(at - 1) >> 1];
    }
    heap[at] = item;
    return this;
  }
  dequeue() {
    const heap = this.heap;
    const first = this.front();
    const last = heap.pop();
    let at = 0;
    for (let child = 1; child < heap.length; child = 2 * at + 1) {
      if (child + 1 < heap.length && this.compare(heap[child], heap[child + 1]) > 0) child++;
      if (!(this.compare(last, heap[child]) > 0)) break;
      heap[at] = heap[child];
      at = child;
    }
    if (heap.length) heap[at] = last;
    return first;
  }
}

const byKey = (sign) =>
  class extends PriorityQueue {
    constructor(key = (item) => item) {
      super(key.compare ?? ((a, b) => sign * ((key(a) > key(b)) - (key(a) < key(b)))));
    }
  };

module.exports = { Queue, Deque, PriorityQueue, MinPriorityQueue: byKey(1), MaxPriorityQueue: byKey(-1) };
