// WRONG on purpose: one visited array, whether or not a wall has been broken.
#include <iostream>
#include <queue>
#include <string>
#include <tuple>
using namespace std;
string board[1000];
bool seen[1000][1000];
int main() {
    int n, m;
    cin >> n >> m;
    for (int i = 0; i < n; i++) cin >> board[i];
    queue<tuple<int, int, int, int>> q;
    q.push({0, 0, 0, 1});
    seen[0][0] = true;
    for (; !q.empty(); q.pop()) {
        auto [x, y, broken, cells] = q.front();
        if (x == n - 1 && y == m - 1) return cout << cells, 0;
        for (auto [nx, ny] : {pair{x + 1, y}, {x - 1, y}, {x, y + 1}, {x, y - 1}}) {
            if (nx < 0 || ny < 0 || nx >= n || ny >= m || seen[nx][ny]) continue;
            int used = broken + (board[nx][ny] == '1');
            if (used > 1) continue;
            seen[nx][ny] = true;
            q.push({nx, ny, used, cells + 1});
        }
    }
    cout << -1;
}
