/* Reads a size, and writes a picture that gets redder to the right and greener downwards. */
#include <stdio.h>

int main(void) {
    int width, height;
    if (scanf("%d %d", &width, &height) != 2) return 1;
    FILE *file = fopen("gradient.ppm", "w");
    fprintf(file, "P3\n%d %d\n255\n", width, height);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            fprintf(file, "%d %d 90\n", 255 * x / (width - 1), 255 * y / (height - 1));
        }
    }
    fclose(file);
    return 0;
}
