// What the call to a learner's C function needs. It goes before their code and their macros.
#include <stdbool.h>
#include <stddef.h>

struct gridway_array {
    void *gridway_items;
    int gridway_length;
    int *gridway_widths;
};

long long gridway_integer(void);
struct gridway_array gridway_row(int is_text);
struct gridway_array gridway_rows(int is_text);
void gridway_print_integer(long long number);
void gridway_print_text(const char *text);
void gridway_print_rows(struct gridway_array array, int is_text);
void gridway_call(void);
