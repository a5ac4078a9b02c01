// RIGHT, in Kotlin. The grid is of characters.
class Solution {
    fun nearestExit(maze: Array<CharArray>, entrance: IntArray): Int {
        val todo = LinkedList(listOf(Triple(entrance[0], entrance[1], 0)))
        while (todo.isNotEmpty()) {
            val (r, c, far) = todo.poll()
            if (maze.getOrNull(r)?.getOrNull(c) != '.') continue
            if (far > 0 && (r == 0 || c == 0 || r == maze.lastIndex || c == maze[0].lastIndex)) return far
            maze[r][c] = '+'
            for (d in listOf(-1, 1)) todo += listOf(Triple(r + d, c, far + 1), Triple(r, c + d, far + 1))
        }
        return -1
    }
}
