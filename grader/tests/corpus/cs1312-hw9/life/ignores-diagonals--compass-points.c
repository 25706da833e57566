/* Sample Student 38 - pledged - I worked with Sample Student 39 */
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char *argv[]) {
    if (argc != 3) { printf("Wrong number of arguments\n"); return 1; }
    FILE *file = fopen(argv[1], "r");
    int dim, turn = 0, turns = strtol(argv[2], NULL, 10);
    fscanf(file, "%d", &dim);
    short *here = malloc(dim * dim * sizeof(short)), *there = malloc(dim * dim * sizeof(short)), *swap;
    for (int p = 0; p < dim * dim; p++) {
        char symbol;
        fscanf(file, " %c", &symbol);
        here[p] = symbol == '1' ? 1 : 0;
    }
    printf("Initial board:\n");
    while (1) {
        for (int p = 0; p < dim * dim; p++) {
            int north = p >= dim ? here[p - dim] : 0;
            int south = p + dim < dim * dim ? here[p + dim] : 0;
            int west = p % dim > 0 ? here[p - 1] : 0;
            int east = p % dim < dim - 1 ? here[p + 1] : 0;
            int sum = north + south + west + east;
            there[p] = sum == 3 || (sum == 2 && here[p] == 1);
            if (here[p]) printf("1 "); else printf(". ");
            if (p % dim == dim - 1) printf("\n");
        }
        if (++turn > turns) break;
        printf("\nBoard after step %d:\n", turn);
        swap = here; here = there; there = swap;
    }
    return 0;
}
