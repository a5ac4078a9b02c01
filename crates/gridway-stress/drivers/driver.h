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
using Characters = std::vector<std::vector<char>>;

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

std::FILE* answer;
template <class Number> void gridway_print(const Number& number) {
    std::fprintf(answer, "%lld", static_cast<long long>(number));
}
void gridway_print(char letter) { std::fprintf(answer, "\"%c\"", letter); }
void gridway_print(const std::string& text) { std::fprintf(answer, "\"%s\"", text.c_str()); }
template <class Item> void gridway_print(const std::vector<Item>& items) {
    std::fputc('[', answer);
    for (std::size_t index = 0; index < items.size(); index++) {
        if (index) std::fputc(',', answer);
        gridway_print(items[index]);
    }
    std::fputc(']', answer);
}

void gridway_call();
}  // namespace gridway_driver

int main(int, char** paths) {
    gridway_driver::arguments = std::fopen(paths[1], "r");
    gridway_driver::answer = std::fopen(paths[2], "w");
    gridway_driver::gridway_call();
    std::fputc('\n', gridway_driver::answer);
    return std::fclose(gridway_driver::answer);
}

// A learner's own `main`, kept for local tests, is never called.
#define main gridway_unused_main
