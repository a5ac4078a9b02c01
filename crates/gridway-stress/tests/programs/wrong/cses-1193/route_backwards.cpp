// WRONG on purpose: the route is traced back from B and never turned round.
#include <iostream>
#include <string>
#include <vector>
int main() {
    int n, m;
    std::cin >> n >> m;
    std::string map(m + 1, '#'), row, route;
    while (std::cin >> row) map += row + '#';
    map += std::string(m + 1, '#');
    int step[] = {-1, 1, -m - 1, m + 1}, from = map.find('A'), at = map.find('B');
    std::vector<int> came(map.size(), -1), todo{from};
    for (size_t i = 0; i < todo.size(); i++)
        for (int d = 0; d < 4; d++)
            if (int to = todo[i] + step[d]; map[to] != '#' && came[to] < 0) came[to] = d, todo.push_back(to);
    if (came[at] < 0) return std::cout << "NO\n", 0;
    for (; at != from; at -= step[came[at]]) route += "LRUD"[came[at]];
    std::cout << "YES\n" << route.size() << "\n" << route << "\n";
}
