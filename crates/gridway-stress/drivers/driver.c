// Reads the arguments of a learner's C function and prints its result. The compiler puts call.h first.
#include <stdio.h>
#include <stdlib.h>
#undef main

static FILE *arguments, *answer;

long long gridway_integer(void) {
    long long number = 0;
    return fscanf(arguments, "%lld", &number) == 1 ? number : 0;
}

// A list or a string comes as its length, then its items.
struct gridway_array gridway_row(int is_text) {
    int length = gridway_integer();
    void *items = calloc(length + 1, is_text ? 1 : sizeof(int));
    for (int i = 0; i < length; i++) {
        if (is_text) ((char *)items)[i] = gridway_integer();
        else ((int *)items)[i] = gridway_integer();
    }
    return (struct gridway_array){items, length, NULL};
}

struct gridway_array gridway_rows(int is_text) {
    int length = gridway_integer();
    void **rows = calloc(length + 1, sizeof(void *));
    int *widths = calloc(length + 1, sizeof(int));
    for (int i = 0; i < length; i++) {
        struct gridway_array row = gridway_row(is_text);
        rows[i] = row.gridway_items;
        widths[i] = row.gridway_length;
    }
    return (struct gridway_array){rows, length, widths};
}

void gridway_print_integer(long long number) { fprintf(answer, "%lld\n", number); }

void gridway_print_text(const char *text) { fprintf(answer, "\"%s\"\n", text); }

void gridway_print_rows(struct gridway_array array, int is_text) {
    void **rows = array.gridway_items;
    fputs("[", answer);
    for (int row = 0; row < array.gridway_length; row++) {
        fputs(row ? ",[" : "[", answer);
        for (int col = 0; col < array.gridway_widths[row]; col++) {
            if (col) fputs(",", answer);
            if (is_text) fprintf(answer, "\"%c\"", ((char *)rows[row])[col]);
            else fprintf(answer, "%d", ((int *)rows[row])[col]);
        }
        fputs("]", answer);
    }
    fputs("]\n", answer);
}

int main(int count, char **paths) {
    arguments = fopen(paths[count - 2], "r");
    answer = fopen(paths[count - 1], "w");
    gridway_call();
    return fclose(answer);
}
