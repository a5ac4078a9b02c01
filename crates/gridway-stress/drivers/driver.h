// Goes before a learner's function, out of reach of their macros. It includes only what the
// function's own signature needs, so that globals with names such as `map` still compile.
#include <cstdio>
#include <string>
#include <vector>

namespace gridway_driver {
using Integer = int;
using List = std::vector<int>;
using Matrix = std::vector<std::vector<int>>;
using Strings = std::vector<std::string>;

// The arguments come as numbers alone: a list or a string is its length, then its items.
template <class Item> void fill(std::FILE* file, Item& item) {
    long long number = 0;
    if (std::fscanf(file, "%lld", &number) == 1) item = static_cast<Item>(number);
}
void fill(std::FILE* file, std::string& text) {
    std::size_t length = 0;
    fill(file, length);
    text.resize(length);
    for (char& letter : text) fill(file, letter);
}
template <class Item> void fill(std::FILE* file, std::vector<Item>& items) {
    std::size_t length = 0;
    fill(file, length);
    items.resize(length);
    for (Item& item : items) fill(file, item);
}

std::FILE* arguments;
template <class Argument> Argument gridway_argument() {
    Argument argument{};
    fill(arguments, argument);
    return argument;
}
long long gridway_call();
}  // namespace gridway_driver

int main(int, char** paths) {
    gridway_driver::arguments = std::fopen(paths[1], "r");
    long long answer = gridway_driver::gridway_call();
    std::FILE* file = std::fopen(paths[2], "w");
    std::fprintf(file, "%lld\n", answer);
    return std::fclose(file);
}

namespace gridway_driver {
using Answer = long long;
}
// A learner's own `main`, kept for local tests, is never called.
#define main gridway_unused_main
