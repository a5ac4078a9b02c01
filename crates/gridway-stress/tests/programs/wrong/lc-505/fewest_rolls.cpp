// WRONG on purpose: the first arrival has the fewest rolls, not the fewest cells.
class Solution {
public:
    int shortestDistance(vector<vector<int>>& maze, vector<int>& start, vector<int>& destination) {
        map<vector<int>, int> rolled{{start, 0}};
        queue<vector<int>> todo({start});
        auto open = [&](size_t x, size_t y) { return x < maze.size() && y < maze[0].size() && !maze[x][y]; };
        for (; !todo.empty(); todo.pop()) {
            for (auto [dx, dy] : {pair{0, 1}, {1, 0}, {0, -1}, {-1, 0}}) {
                vector<int> at = todo.front();
                int cells = rolled[at];
                while (open(at[0] + dx, at[1] + dy)) at[0] += dx, at[1] += dy, cells++;
                if (rolled.emplace(at, cells).second) todo.push(at);
            }
        }
        return rolled.count(destination) ? rolled[destination] : -1;
    }
};
