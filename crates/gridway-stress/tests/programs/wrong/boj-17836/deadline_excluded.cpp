// WRONG on purpose: arriving at exactly T counts as too late.
#include <algorithm>
#include <iostream>
#include <vector>
int main() {
    int n, m, t, best = 1e9;
    std::cin >> n >> m >> t;
    std::vector<int> castle(n * m), time(n * m, -1), todo{0};
    for (int& cell : castle) std::cin >> cell;
    time[0] = 0;
    for (size_t i = 0; i < todo.size(); i++) {
        int at = todo[i], x = at / m, y = at % m;
        if (castle[at] == 2 || at == n * m - 1) best = std::min(best, time[at] + n + m - 2 - x - y);
        for (int to : {x ? at - m : at, x + 1 < n ? at + m : at, y ? at - 1 : at, y + 1 < m ? at + 1 : at})
            if (castle[to] != 1 && time[to] < 0) time[to] = time[at] + 1, todo.push_back(to);
    }
    if (best < t) std::cout << best;
    else std::cout << "Fail";
}
