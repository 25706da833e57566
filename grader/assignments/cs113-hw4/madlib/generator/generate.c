/* Makes a fresh case from SEED and NUMBER: a story of shuffled lines, and answers with numbers in them. */
#include <stdio.h>
#include <stdlib.h>

static int between(int low, int high) {
    return low + rand() % (high - low + 1);
}

int main(int argc, char *argv[]) {
    int number = argc == 3 ? atoi(argv[2]) : 1;
    srand((unsigned)((argc == 3 ? strtoull(argv[1], NULL, 10) : 0) % 2147483647 * 101 + number));

    const char *openings[] = {"Early on Tuesday the", "Nobody had warned the", "Behind the bakery a", "According to one", "Far out at sea, the"};
    const char *middles[] = {"quietly swallowed a", "was mistaken for a", "traded places with a", "wrote a long poem to a"};
    const char *endings[] = {"and went home happy.", "without saying why.", "before the rain came.", "and then did so again."};
    const char *labels[] = {"animal", "vegetable", "piece of furniture", "job title", "musical instrument"};
    const char *words[] = {"walrus", "turnip", "rocking chair", "night porter", "bass drum", "paper kite"};
    int opening = between(0, 4), middle = between(0, 3), ending = between(0, 3);
    FILE *story = fopen("fresh.txt", "w");

    if (story == NULL) return 1;
    printf("fresh.txt\n");
    for (int line = 0; line < 3; line++) {
        fprintf(story, "%s <%s> ", openings[(opening + line) % 5], labels[between(0, 4)]);
        fprintf(story, "%s <%s> %s\n", middles[(middle + line) % 4], labels[between(0, 4)], endings[(ending + line) % 4]);
        for (int blank = 0; blank < 2; blank++) {
            printf("%s ", words[between(0, 5)]);
            printf("no. %d\n", between(100, 999));
        }
    }
    return fclose(story) != 0;
}
