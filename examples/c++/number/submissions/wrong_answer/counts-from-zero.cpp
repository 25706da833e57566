#include <cstdio>

int main(int, char **argv) {
    std::FILE *from = std::fopen(argv[1], "r");
    if (from == nullptr) {
        std::printf("cannot read %s\n", argv[1]);
        return 1;
    }
    std::FILE *to = std::fopen(argv[2], "w");
    for (int c, last = '\n', number = 0; (c = std::fgetc(from)) != EOF; last = c) {
        if (last == '\n') std::fprintf(to, "%d: ", number++);
        std::fputc(c, to);
    }
}
